-- The window that shows the latest answer as a tree, with Neovim's own folds.

local outline = require('includelens.outline')
local server = require('includelens.server')
local text = require('includelens.text')

local api = vim.api
local namespace = api.nvim_create_namespace('includelens.tree')

local M = {}

---@type {bufnr: integer, client: vim.lsp.Client, rows: includelens.Row[], origin: integer}?
local shown

---@return integer?
local function tree_window()
  local window = shown and api.nvim_buf_is_loaded(shown.bufnr) and vim.fn.bufwinid(shown.bufnr) or -1
  return window ~= -1 and window or nil
end

--- Returns the node under the cursor, if the cursor is in the tree.
---@return includelens.Node?
function M.current_node()
  return shown and shown.bufnr == api.nvim_get_current_buf() and shown.rows[vim.fn.line('.')].node or nil
end

---@return string
function M.fold_level()
  local row = shown and shown.rows[vim.v.lnum]
  if not row then
    return '0'
  end
  return row.starts_fold and '>' .. row.depth + 1 or tostring(row.depth)
end

---@return [string, string][]
function M.fold_text()
  local row = assert(shown).rows[vim.v.foldstart]
  local chunks = vim.deepcopy(row.chunks)
  chunks[1][1] = chunks[1][1]:gsub('─ $', '▸ ')
  if not row.node.figures then
    table.insert(chunks, { ('  +%s'):format(text.grouped(vim.v.foldend - vim.v.foldstart)), 'IncludeLensNote' })
  end
  return chunks
end

--- Returns the window in which the question was asked, or else any window that shows a file.
---@return integer?
local function editing_window()
  local windows = vim.tbl_filter(function(window)
    return vim.bo[api.nvim_win_get_buf(window)].buftype == '' and not vim.wo[window].winfixbuf
  end, api.nvim_tabpage_list_wins(0))
  local origin = assert(shown).origin
  return vim.list_contains(windows, origin) and origin or windows[1]
end

--- Opens the file by buffer number, because an Ex command would expand a name such as `%.h` or run one in backticks.
---@param place includelens.Step
local function visit(place)
  local path = server.absolute(assert(shown).client, place.path)
  if vim.fn.filereadable(path) == 0 then
    return text.notify(place.path .. ' does not exist on disk', vim.log.levels.WARN)
  end
  local window = editing_window()
  if window then
    api.nvim_set_current_win(window)
  else
    vim.cmd('aboveleft new')
  end
  vim.cmd("normal! m'")
  vim.cmd('hide buffer ' .. vim.fn.bufadd(path))
  vim.bo.buflisted = true
  api.nvim_win_set_cursor(0, { math.min(place.line or 1, api.nvim_buf_line_count(0)), 0 })
  vim.cmd('normal! zv')
end

local function toggle_fold()
  if vim.fn.foldlevel('.') > 0 then
    vim.cmd('normal! za')
  end
end

local function jump()
  local node = M.current_node()
  if node and node.at then
    visit(node.at)
  else
    toggle_fold()
  end
end

local function open_file()
  local node = M.current_node()
  if node and node.file then
    visit({ path = node.file })
  end
end

---@return integer
local function create_buffer()
  local bufnr = api.nvim_create_buf(false, true)
  api.nvim_buf_set_name(bufnr, 'includelens://tree')
  vim.bo[bufnr].bufhidden = 'wipe'
  vim.bo[bufnr].undolevels = -1
  for _, key in ipairs({
    { '<CR>', jump, 'Go to the #include line' },
    { 'o', open_file, 'Open the file' },
    { '<Tab>', toggle_fold, 'Fold or unfold' },
    { 'q', '<Cmd>quit<CR>', 'Close the tree' },
  }) do
    vim.keymap.set('n', key[1], key[2], { buffer = bufnr, nowait = true, desc = key[3] })
  end
  return bufnr
end

---@param bufnr integer
---@param rows includelens.Row[]
local function fill(bufnr, rows)
  local lines = vim.tbl_map(function(row)
    return table.concat(vim.tbl_map(function(chunk)
      return chunk[1]
    end, row.chunks))
  end, rows)
  vim.bo[bufnr].modifiable = true
  api.nvim_buf_clear_namespace(bufnr, namespace, 0, -1)
  api.nvim_buf_set_lines(bufnr, 0, -1, false, lines)
  vim.bo[bufnr].modifiable = false
  for index, row in ipairs(rows) do
    local column = 0
    for _, chunk in ipairs(row.chunks) do
      local end_column = column + #chunk[1]
      api.nvim_buf_set_extmark(bufnr, namespace, index - 1, column, { end_col = end_column, hl_group = chunk[2] })
      column = end_column
    end
  end
end

---@param bufnr integer
---@return integer
local function create_window(bufnr)
  local window = api.nvim_open_win(bufnr, false, { split = 'below', win = -1 })
  for name, value in pairs({
    number = false,
    relativenumber = false,
    signcolumn = 'no',
    list = false,
    spell = false,
    linebreak = true,
    breakindent = true,
    cursorline = true,
    winfixheight = true,
    winhighlight = 'Folded:Normal',
    fillchars = 'fold: ,eob: ',
    foldenable = true,
    foldminlines = 1,
    foldexpr = "v:lua.require'includelens.tree'.fold_level()",
    foldtext = "v:lua.require'includelens.tree'.fold_text()",
    statusline = ' includelens%=%<Enter: go to line   o: open file   Tab: fold   q: close ',
  }) do
    vim.wo[window][0][name] = value
  end
  vim.bo[bufnr].filetype = 'includelens'
  return window
end

--- Folds and sizes the tree, which is the current window.
---@param answer includelens.Answer
---@param rows includelens.Row[]
local function arrange(answer, rows)
  local height = math.max(math.floor(vim.o.lines * 0.4), 5)
  vim.wo[0][0].wrap = answer.wrapped == true
  vim.wo[0][0].foldmethod = 'expr'
  vim.wo[0][0].foldlevel = outline.levels_to_unfold(answer, rows, height)
  vim.cmd('normal! ggzX')
  local room_to_unfold = answer.columns and 5 or 0
  api.nvim_win_set_height(0, math.min(api.nvim_win_text_height(0, {}).all + room_to_unfold, height))
  local first_node = vim.iter(ipairs(rows)):find(function(_, row)
    return row.node ~= nil
  end)
  api.nvim_win_set_cursor(0, { first_node or 1, 0 })
end

---@param client vim.lsp.Client
---@param answer includelens.Answer
function M.show(client, answer)
  local window, origin = tree_window(), api.nvim_get_current_win()
  if shown and not window and api.nvim_buf_is_valid(shown.bufnr) then
    api.nvim_buf_delete(shown.bufnr, { force = true }) -- It is in another tab page.
  end
  origin = shown and origin == window and shown.origin or origin
  local bufnr = window and api.nvim_win_get_buf(window) or create_buffer()
  shown = { bufnr = bufnr, client = client, rows = outline.rows(answer), origin = origin }
  fill(bufnr, shown.rows)
  api.nvim_set_current_win(window or create_window(bufnr))
  arrange(answer, shown.rows)
end

return M
