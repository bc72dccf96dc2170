-- The window that shows what a step would change, or has changed.

local text = require('includelens.text')

local api = vim.api
local name = 'includelens://diff'
local unified_diff = vim.text.diff or vim.diff ---@diagnostic disable-line: deprecated (0.11 has only the old name)

local M = {}

---@class includelens.FileChange
---@field path string
---@field before string[]? A new file has no such lines.
---@field after string[]

---@type integer?
local shown

--- Loading each file would make clangd parse it, so only those that are loaded already are read from Neovim.
---@param path string
---@return string[]?
local function lines_of(path)
  if vim.fn.bufloaded(path) == 1 then
    return api.nvim_buf_get_lines(vim.fn.bufadd(path), 0, -1, false)
  end
  return vim.fn.filereadable(path) == 1 and vim.fn.readfile(path) or nil
end

---@param edits includelens.LineEdit[] The edits of one file are sorted, and do not overlap.
---@param path_of fun(file: string): string
---@return includelens.FileChange[]
function M.changes_of(edits, path_of)
  local changes, by_file = {}, {}
  for edit in vim.iter(edits):rev() do
    if not by_file[edit.file] then
      local before = lines_of(path_of(edit.file))
      by_file[edit.file] = { path = path_of(edit.file), before = before, after = before or {} }
      table.insert(changes, 1, by_file[edit.file])
    end
    local change = by_file[edit.file]
    local inserted = vim.split(edit.insert, '\r?\n')
    inserted[#inserted] = inserted[#inserted] ~= '' and inserted[#inserted] or nil
    local head = vim.list_extend(vim.list_slice(change.after, 1, edit.line - 1), inserted)
    change.after = vim.list_extend(head, change.after, edit.line + edit.remove)
  end
  return changes
end

---@param lines string[]?
---@return string
local function joined(lines)
  return lines and #lines > 0 and table.concat(lines, '\n') .. '\n' or ''
end

--- The file that loses most comes first, then any new file, and last those that are only repaired.
---@param changes includelens.FileChange[]
---@return includelens.FileChange[]
local function in_reading_order(changes)
  local ordered, created = {}, {}
  for _, change in ipairs(changes) do
    table.insert(change.before and ordered or created, change)
  end
  table.sort(ordered, function(a, b)
    local difference = (#a.after - #a.before) - (#b.after - #b.before)
    return difference < 0 or difference == 0 and a.path < b.path
  end)
  for _, change in ipairs(created) do
    table.insert(ordered, math.min(2, #ordered + 1), change)
  end
  return ordered
end

---@param heading string[]
---@param changes includelens.FileChange[]
---@return string[]
local function lines_for(heading, changes)
  local lines = vim.tbl_map(function(line)
    return '# ' .. text.printable(line)
  end, heading)
  for _, change in ipairs(in_reading_order(changes)) do
    local path = text.printable(vim.fn.fnamemodify(change.path, ':.'))
    vim.list_extend(lines, { '', '--- ' .. (change.before and path or '/dev/null'), '+++ ' .. path })
    local hunks = unified_diff(joined(change.before), joined(change.after), { ctxlen = 2 }) --[[@as string]]
    vim.list_extend(lines, vim.split(hunks, '\n', { trimempty = true }))
  end
  return lines
end

function M.close()
  if shown and api.nvim_buf_is_valid(shown) then
    api.nvim_buf_delete(shown, { force = true })
  end
end

---@param heading string[]
---@param changes includelens.FileChange[]
---@param key {lhs: string, label: string, run: fun()} What the user can do next.
function M.show(heading, changes, key)
  M.close()
  local bufnr = api.nvim_create_buf(false, true)
  shown = bufnr
  api.nvim_buf_set_name(bufnr, name)
  api.nvim_buf_set_lines(bufnr, 0, -1, false, lines_for(heading, changes))
  vim.bo[bufnr].modifiable = false
  vim.bo[bufnr].bufhidden = 'wipe'
  vim.keymap.set('n', key.lhs, key.run, { buffer = bufnr, nowait = true, desc = key.label })
  vim.keymap.set('n', 'q', '<Cmd>quit<CR>', { buffer = bufnr, nowait = true, desc = 'Close the diff' })
  local window = api.nvim_open_win(bufnr, true, { split = 'below', win = -1, style = 'minimal' })
  vim.wo[window][0].statusline = (' includelens%%=%%<%s: %s   q: close '):format(key.lhs, key.label)
  vim.wo[window][0].linebreak = true
  vim.bo[bufnr].filetype = 'diff'
end

return M
