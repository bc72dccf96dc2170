-- Shows an answer as a quickfix list.

local server = require('includelens.server')
local text = require('includelens.text')

local M = {}

---@param node includelens.Node
---@param parent includelens.Node?
---@param columns string[]?
---@return string
local function describe(node, parent, columns)
  local parts = {}
  if node.label ~= text.place(node.at.path, node.at.line) then
    table.insert(parts, node.label)
  elseif parent then
    table.insert(parts, parent.file and 'through ' .. vim.fs.basename(parent.file) or parent.label)
  end
  for index, column in ipairs(columns or {}) do
    table.insert(parts, column .. ' ' .. node.figures[index])
  end
  parts[#parts + 1] = node.note
  parts[#parts + 1] = node.doubt
  return text.printable(table.concat(parts, ' · '))
end

--- Pushes a new quickfix list, so that :colder returns to the user's previous one.
---@param client vim.lsp.Client
---@param answer includelens.Answer
function M.set(client, answer)
  local items = {}
  ---@param nodes includelens.Node[]
  ---@param parent includelens.Node?
  local function add(nodes, parent)
    for _, node in ipairs(nodes) do
      if node.at then
        table.insert(items, {
          filename = server.absolute(client, node.at.path),
          lnum = node.at.line or 1,
          text = describe(node, parent, answer.columns),
        })
      end
      if node.children and not answer.columns then
        add(node.children, node)
      end
    end
  end
  add(answer.nodes)
  vim.fn.setqflist({}, ' ', { title = text.printable(answer.title), items = items })
end

return M
