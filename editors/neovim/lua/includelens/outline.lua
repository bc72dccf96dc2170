-- Lays an answer out as rows of highlighted text, with fold levels.

local text = require('includelens.text')

local M = {}

local widest_aligned = 64

---@class includelens.Row
---@field chunks [string, string][] Text and its highlight.
---@field fold string As 'foldexpr' gives it.
---@field node includelens.Node?

---@param node includelens.Node
---@return boolean
local function is_parent(node)
  return #(node.children or {}) > 0
end

---@param rows includelens.Row[]
---@param nodes includelens.Node[]
---@param indent string
---@param depth integer
local function add_rows(rows, nodes, indent, depth)
  local labels, widths, column = {}, {}, 0
  for index, node in ipairs(nodes) do
    labels[index] = text.printable(node.label)
    widths[index] = vim.api.nvim_strwidth(labels[index])
    column = widths[index] <= widest_aligned and math.max(column, widths[index]) or column
  end
  for index, node in ipairs(nodes) do
    local is_last = index == #nodes
    local chunks = {
      { indent .. (is_last and '└ ' or '├ '), 'IncludeLensNote' },
      { labels[index], node.at and 'IncludeLensPath' or 'IncludeLensTitle' },
    }
    local gap = (' '):rep(math.max(column - widths[index], 0) + 2)
    if node.note then
      table.insert(chunks, { gap .. text.printable(node.note), 'IncludeLensNote' })
    end
    if node.doubt then
      table.insert(chunks, { (node.note and '  ' or gap) .. text.printable(node.doubt), 'IncludeLensWarning' })
    end
    table.insert(rows, { chunks = chunks, node = node, fold = is_parent(node) and '>' .. depth + 1 or tostring(depth) })
    add_rows(rows, node.children or {}, indent .. (is_last and '  ' or '│ '), depth + 1)
  end
end

---@param answer includelens.Answer
---@return includelens.Row[]
function M.rows(answer)
  local rows = { { chunks = { { text.printable(answer.title), 'IncludeLensTitle' } }, fold = '0' } }
  for line in vim.gsplit(answer.summary, '\n', { trimempty = true }) do
    table.insert(rows, { chunks = { { text.printable(line), 'IncludeLensNote' } }, fold = '0' })
  end
  add_rows(rows, answer.nodes, '', 0)
  return rows
end

return M
