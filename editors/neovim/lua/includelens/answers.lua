-- Turns the server's results into outlines, which the tree and the quickfix list both show.

local text = require('includelens.text')

local M = {}

---@class includelens.Node
---@field label string
---@field note string?
---@field figures string[]? The row's value in each of the answer's columns.
---@field doubt string? A warning, such as that the row is uncertain.
---@field file string? The file that the row is about.
---@field at includelens.Step? Where to jump: the #include line, if it is known.
---@field children includelens.Node[]?

---@class includelens.Answer
---@field title string
---@field summary string
---@field nodes includelens.Node[]
---@field wrapped boolean? Whether long rows wrap, for rows that are sentences.
---@field unfolded boolean? Whether to start fully unfolded. By default a long tree starts folded.
---@field columns string[]? Column titles. If they are given, child rows are left out of the quickfix list.

---@type table<includelens.Origin, string>
local evidence = { map = "from Doxygen's maps", text = 'approximate: matched by file name' }

---@param ... string|false|nil
---@return string
local function clauses(...)
  local kept = {}
  for index = 1, select('#', ...) do
    kept[#kept + 1] = select(index, ...) or nil
  end
  return table.concat(kept, ' · ')
end

---@param unit string?
---@param file string
---@return string?
local function within(unit, file)
  return unit and unit ~= file and 'in translation unit ' .. unit or nil
end

--- Builds a tree in which a file's parent is the next file on its shortest route to the queried file.
---@param reach includelens.Reach
---@param describe fun(file: includelens.Relative): includelens.Node
---@return includelens.Node[]
local function relatives(reach, describe)
  ---@type table<string, includelens.Node[]>
  local beneath = vim.defaulttable(function()
    return {}
  end)
  for _, file in ipairs(reach.files) do
    local node = describe(file)
    node.file = file.path
    node.children = file.path ~= reach.file and beneath[file.path] or nil
    node.note = file.forced and 'added by the compiler or its flags' or evidence[file.origin]
    node.doubt = type(file.direct) ~= 'boolean' and 'may be a direct include' or nil
    table.insert(beneath[file.via or ''], node)
  end
  if #beneath[''] > 0 then
    table.insert(beneath[reach.file], { label = 'By an unknown route', children = beneath[''] })
  end
  return beneath[reach.file]
end

---@param reach includelens.Reach
---@return string
local function tally(reach)
  local direct = #vim.tbl_filter(function(file)
    return file.direct == true
  end, reach.files)
  return clauses(
    #reach.files == 0 and 'no files' or ('%s, %d direct'):format(text.counted(#reach.files, 'file'), direct),
    not reach.complete and 'there may be more',
    within(reach.unitFile, reach.file)
  )
end

---@param reach includelens.Reach
---@return includelens.Answer
function M.who(reach)
  local nodes = relatives(reach, function(file)
    return { label = text.place(file.path, file.line), at = file }
  end)
  return { title = 'Who pulls in ' .. reach.file, summary = tally(reach), nodes = nodes }
end

---@param nodes includelens.Node[]
local function sort_by_line(nodes)
  local function key(node)
    return ('%09d%s'):format(node.at and node.at.line or 999999999, node.label)
  end
  table.sort(nodes, function(a, b)
    return key(a) < key(b)
  end)
  for _, node in ipairs(nodes) do
    sort_by_line(node.children or {})
  end
end

---@param reach includelens.Reach
---@return includelens.Answer
function M.includes(reach)
  local nodes = relatives(reach, function(file)
    return { label = file.path, at = file.line and { path = file.via, line = file.line } or { path = file.path } }
  end)
  sort_by_line(nodes)
  return { title = 'What ' .. reach.file .. ' pulls in', summary = tally(reach), nodes = nodes }
end

--- Chains that start alike share their first rows.
---@param chains includelens.Step[][]
---@return includelens.Node[]
local function merged(chains)
  local nodes = {}
  for _, chain in ipairs(chains) do
    local siblings = nodes
    for _, step in ipairs(chain) do
      local label = text.place(step.path, step.line)
      local node = vim.iter(siblings):find(function(sibling)
        return sibling.label == label
      end)
      if not node then
        local note = step.forced and 'includes the next file by a compiler flag or default' or nil
        node = { label = label, note = note, file = step.path, at = step, children = {} }
        table.insert(siblings, node)
      end
      siblings = node.children
    end
  end
  return nodes
end

---@param why includelens.Why
---@return includelens.Answer
function M.why(why)
  local verdict = why.reaches == false and 'it does not include that header, directly or indirectly'
    or why.reaches ~= true and 'unknown: no route is known, but the include graph is incomplete'
    or #why.chains == 0 and 'by an unknown route'
    or text.counted(#why.chains, 'chain') .. (#why.chains > 1 and ', shortest first' or '')
  return {
    title = ('Why %s sees %s'):format(vim.fs.basename(why.from), vim.fs.basename(why.to)),
    summary = clauses(verdict, evidence[why.origin], within(why.unitFile, why.from)),
    nodes = merged(why.chains),
    unfolded = true,
  }
end

---@param include includelens.IncludeCost
---@return includelens.Node[]
local function cost_details(include)
  local details = {}
  if include.otherRoute then
    table.insert(details, { label = 'Also included through', children = merged({ include.otherRoute }) })
  end
  for _, part in ipairs(include.dearest) do
    local note = text.cost(part)
    table.insert(details, { label = part.path, note = note, file = part.path, at = { path = part.path } })
  end
  return details
end

---@param include includelens.IncludeCost
---@param file string
---@return includelens.Node
local function cost_row(include, file)
  return {
    label = include.name,
    figures = {
      text.cost(include.saves),
      text.grouped(include.saves.units),
      text.cost(include.savesHere),
      text.cost(include.pulls),
      text.grouped(include.pulls.files),
    },
    note = not include.active and 'inactive: ' .. include.condition or nil,
    doubt = include.unresolved and 'not found' or nil,
    file = include.path,
    at = { path = file, line = include.line },
    children = cost_details(include),
  }
end

---@param cost includelens.Cost
---@return includelens.Answer
function M.cost(cost)
  local title = 'What the includes of ' .. cost.file .. ' cost'
  if #cost.includes == 0 then
    local summary = cost.unitFile and 'It includes nothing' or 'No translation unit reads it'
    return { title = title, summary = summary, nodes = {} }
  end
  table.sort(cost.includes, function(a, b)
    if a.saves.codeBytes == b.saves.codeBytes then
      return a.line < b.line
    end
    return a.saves.codeBytes > b.saves.codeBytes
  end)
  return {
    title = title,
    summary = 'Deleting a line saves this much code in the build, and "here" in translation unit '
      .. vim.fs.basename(cost.unitFile),
    columns = { 'saves', 'units', 'here', 'pulls', 'files' },
    nodes = vim.tbl_map(function(include)
      return cost_row(include, cost.file)
    end, cost.includes),
  }
end

---@param top includelens.Top
---@return includelens.Answer
function M.top(top)
  local whole = text.cost(top.build) .. ' in ' .. text.counted(top.units, 'translation unit')
  return {
    title = 'The most expensive includes',
    summary = 'Deleting a line saves this much code. The build reads ' .. whole,
    columns = { 'saves', 'units' },
    nodes = vim.tbl_map(function(include)
      return {
        label = text.place(include.file, include.line),
        figures = { text.cost(include.saves), text.grouped(include.saves.units) },
        note = vim.fs.basename(include.path),
        file = include.path,
        at = { path = include.file, line = include.line },
      }
    end, top.includes),
  }
end

---@param status includelens.Inventory
---@return includelens.Answer
function M.status(status)
  local nodes = vim.tbl_map(function(problem)
    return { label = text.place(problem.path, problem.line), doubt = problem.message, at = problem }
  end, status.problems)
  local summary = clauses(
    status.database or 'no compile database',
    text.counted(status.units, 'translation unit'),
    status.maps > 0 and text.counted(status.maps, 'Doxygen map'),
    text.counted(status.files, 'file'),
    text.counted(#nodes, 'problem')
  )
  summary = summary .. (status.notice and '\n' .. status.notice or '')
  return { title = 'Status', summary = summary, nodes = nodes, wrapped = true }
end

return M
