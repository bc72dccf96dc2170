-- Draws costs as virtual text: a label beside each include, and a heading for the whole file.

local lenses = require('includelens.lenses')
local options = require('includelens.options')
local server = require('includelens.server')
local text = require('includelens.text')

local api = vim.api
local namespace = api.nvim_create_namespace('includelens.figures')
local debounce_ms = 60
local widest_aligned = 60

local M = {}

---@class includelens.Watch
---@field client vim.lsp.Client
---@field timer uv.uv_timer_t
---@field document includelens.Document?

---@type table<integer, includelens.Watch>
local watches = {}
--- Overrides the option once the user has run :IncludeLens toggle.
---@type boolean?
local toggled_on

---@return boolean
local function are_shown()
  if toggled_on ~= nil then
    return toggled_on
  end
  return options.get('figures') ~= 'off'
end

---@param bufnr integer
---@param document includelens.Document
---@param highlight string
local function draw_lines(bufnr, document, highlight)
  local key = options.get('figures') == 'long' and 'label' or 'shortLabel'
  local labels, column = {}, 0
  for _, include in ipairs(document.includes) do
    local line = api.nvim_buf_get_lines(bufnr, include.line - 1, include.line, false)[1]
    if line and include[key] and not include.trivial then
      local width = vim.fn.strdisplaywidth(line)
      column = width <= widest_aligned and math.max(column, width) or column
      local group = include.actionable and not document.stale and 'IncludeLensActionable' or highlight
      table.insert(labels, { row = include.line - 1, width = width, chunk = { text.printable(include[key]), group } })
    end
  end
  for _, label in ipairs(labels) do
    local padding = (' '):rep(math.max(column - label.width, 0) + 1)
    api.nvim_buf_set_extmark(bufnr, namespace, label.row, 0, {
      virt_text = { { padding }, label.chunk },
      hl_mode = 'combine',
    })
  end
end

--- Scrolls up to show a virtual line above line 1, which Neovim otherwise leaves out of sight.
---@param bufnr integer
local function reveal_top(bufnr)
  for _, window in ipairs(vim.fn.win_findbuf(bufnr)) do
    api.nvim_win_call(window, function()
      if vim.fn.line('w0') == 1 then
        vim.fn.winrestview({ topfill = 1 })
      end
    end)
  end
end

---@param bufnr integer
---@param document includelens.Document
---@param highlight string
local function draw_heading(bufnr, document, highlight)
  local first = document.includes[1]
  local heading = assert(document.label)
  if first and document.unit and (document.units or 0) > 1 then
    heading = heading .. ' · as compiled in ' .. vim.fs.basename(document.unit.file)
  end
  local chunks = { { text.printable(heading), highlight } }
  if not first then
    api.nvim_buf_set_extmark(bufnr, namespace, 0, 0, { virt_text = chunks, hl_mode = 'combine' })
    return
  end
  api.nvim_buf_set_extmark(bufnr, namespace, first.line - 1, 0, {
    virt_lines = { chunks },
    virt_lines_above = true,
    strict = false,
  })
  if first.line == 1 then
    reveal_top(bufnr)
  end
end

---@param bufnr integer
---@param document includelens.Document
local function draw(bufnr, document)
  api.nvim_buf_clear_namespace(bufnr, namespace, 0, -1)
  if not are_shown() then
    return
  end
  local highlight = document.stale and 'IncludeLensStale' or 'IncludeLensFigure'
  draw_lines(bufnr, document, highlight)
  if document.label and not lenses.are_shown(bufnr) then
    draw_heading(bufnr, document, highlight)
  end
end

---@param bufnr integer
---@param document includelens.Document
local function accept(bufnr, document)
  local watch = watches[bufnr]
  local before = watch.document
  watch.document = document
  draw(bufnr, document)
  if not (before and before.label == document.label and vim.deep_equal(before.includes, document.includes)) then
    lenses.refresh(bufnr)
  end
end

---@param bufnr integer
local function fetch(bufnr)
  local watch = watches[bufnr]
  if not watch or not api.nvim_buf_is_loaded(bufnr) then
    return
  end
  local tick = api.nvim_buf_get_changedtick(bufnr)
  local params = { textDocument = { uri = vim.uri_from_bufnr(bufnr) } }
  server.request(watch.client, 'document', params, function(err, document)
    if err or watches[bufnr] ~= watch or not api.nvim_buf_is_loaded(bufnr) then
      return
    end
    if tick == api.nvim_buf_get_changedtick(bufnr) then
      accept(bufnr, document)
    else
      M.refresh(bufnr)
    end
  end, bufnr)
end

--- Requests a buffer's figures, debounced.
---@param bufnr integer
function M.refresh(bufnr)
  local watch = watches[bufnr]
  if watch then
    watch.timer:start(debounce_ms, 0, vim.schedule_wrap(function()
      fetch(bufnr)
    end))
  end
end

--- Refreshes the visible buffers. A hidden buffer is refreshed when it is next shown.
---@param client_id integer? If nil, the buffers of all servers are refreshed.
function M.refresh_visible(client_id)
  for bufnr, watch in pairs(watches) do
    if (client_id or watch.client.id) == watch.client.id and #vim.fn.win_findbuf(bufnr) > 0 then
      M.refresh(bufnr)
    end
  end
end

function M.toggle()
  toggled_on = not are_shown()
  M.refresh_visible()
end

---@param bufnr integer
local function detach(bufnr)
  if watches[bufnr] then
    watches[bufnr].timer:close()
    watches[bufnr] = nil
    api.nvim_buf_clear_namespace(bufnr, namespace, 0, -1)
  end
end

---@param client vim.lsp.Client
---@param bufnr integer
function M.attach(client, bufnr)
  detach(bufnr)
  watches[bufnr] = { client = client, timer = assert(vim.uv.new_timer()) }
  local group = api.nvim_create_augroup('includelens.figures.' .. bufnr, {})
  api.nvim_create_autocmd({ 'TextChanged', 'TextChangedI', 'BufWinEnter', 'BufReadPost' }, {
    group = group,
    buffer = bufnr,
    callback = function()
      M.refresh(bufnr)
    end,
  })
  api.nvim_create_autocmd('LspDetach', {
    group = group,
    buffer = bufnr,
    callback = function(event)
      if event.data.client_id == client.id then
        detach(bufnr)
      end
    end,
  })
  for _, problem in ipairs(options.problems()) do
    vim.notify_once('includelens: ' .. problem, vim.log.levels.WARN)
  end
  fetch(bufnr)
end

return M
