-- Lays an answer out as rows of highlighted text, with fold levels.

local text = require('includelens.text')

local M = {}

local widest_aligned = 64

---@class includelens.Row
---@field chunks [string, string][] Pairs of text and highlight group. A node's first pair draws the tree's lines.
---@field depth integer
---@field starts_fold boolean?
---@field node includelens.Node?

---@param cells string[]
---@return string
local function in_columns(cells)
  return table.concat(vim.tbl_map(function(cell)
    return ('%8s  '):format(cell)
  end, cells))
end

---@param node includelens.Node
---@param branch string
---@param column integer The width to which the label is padded, so that the notes of siblings line up.
---@return [string, string][]
local function chunks_of(node, branch, column)
  local label = text.printable(node.label)
  local gap = (' '):rep(math.max(column - vim.api.nvim_strwidth(label), 0) + 2)
  local chunks = {
    { branch, 'IncludeLensNote' },
    { in_columns(node.figures or {}), 'IncludeLensAmount' },
    { label, node.at and 'IncludeLensPath' or 'IncludeLensTitle' },
  }
  if node.note then
    table.insert(chunks, { gap .. text.printable(node.note), 'IncludeLensNote' })
  end
  if node.doubt then
    table.insert(chunks, { (node.note and '  ' or gap) .. text.printable(node.doubt), 'IncludeLensWarning' })
  end
  return chunks
end

---@param rows includelens.Row[]
---@param nodes includelens.Node[]
---@param indent string
---@param depth integer
local function add_rows(rows, nodes, indent, depth)
  local column = 0
  for _, node in ipairs(nodes) do
    local width = vim.api.nvim_strwidth(node.label)
    column = width <= widest_aligned and math.max(column, width) or column
  end
  for index, node in ipairs(nodes) do
    local is_last, children = index == #nodes, node.children or {}
    local chunks = chunks_of(node, indent .. (is_last and '└─ ' or '├─ '), column)
    table.insert(rows, { chunks = chunks, depth = depth, starts_fold = #children > 0, node = node })
    add_rows(rows, children, indent .. (is_last and '   ' or '│  '), depth + 1)
  end
end

---@param answer includelens.Answer
---@return includelens.Row[]
function M.rows(answer)
  local rows = {}
  local function add_heading(line, highlight)
    table.insert(rows, { chunks = { { text.printable(line), highlight } }, depth = 0 })
  end
  add_heading(answer.title, 'IncludeLensTitle')
  for line in vim.gsplit(answer.summary, '\n', { trimempty = true }) do
    add_heading(line, 'IncludeLensNote')
  end
  if answer.columns then
    add_heading('   ' .. in_columns(answer.columns), 'IncludeLensNote')
  end
  add_rows(rows, answer.nodes, '', 0)
  return rows
end

--- Returns the lowest fold level at which the rows fill a window of this height.
---@param answer includelens.Answer
---@param rows includelens.Row[]
---@param height integer
---@return integer
function M.levels_to_unfold(answer, rows, height)
  local all = 99
  if answer.columns or answer.unfolded then
    return answer.columns and 0 or all
  end
  for level = 0, height do
    local visible = vim.tbl_filter(function(row)
      return row.depth <= level
    end, rows)
    if #visible >= height then
      return level
    end
  end
  return all
end

return M
