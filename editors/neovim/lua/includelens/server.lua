-- Tracks the running servers, one per project, with the latest status of each, and sends requests to them.

local text = require('includelens.text')

local paths = require('includelens.paths')

local M = {}

local start_wait_ms = 5000

---@type table<integer, includelens.Status>
local statuses = {}
---@type integer?
local last_used

---@param client vim.lsp.Client
function M.use(client)
  last_used = client.id
end

--- Keeps track of the project that the user was last in.
---@param client vim.lsp.Client
---@param bufnr integer
function M.follow(client, bufnr)
  M.use(client)
  vim.api.nvim_create_autocmd('BufEnter', {
    group = vim.api.nvim_create_augroup('includelens.server.' .. bufnr, {}),
    buffer = bufnr,
    callback = function()
      M.use(client)
    end,
  })
end

--- Returns the server of the current buffer, or else of the most recent buffer that had a server.
---@return vim.lsp.Client?
function M.current()
  local client = vim.lsp.get_clients({ name = 'includelens', bufnr = 0 })[1]
    or last_used and vim.lsp.get_client_by_id(last_used)
  return client and not client:is_stopped() and client or nil
end

---@param client vim.lsp.Client
---@return includelens.Status?
function M.status(client)
  return statuses[client.id]
end

---@param client_id integer
---@param status includelens.Status
function M.set_status(client_id, status)
  if status.notice and not vim.tbl_get(statuses, client_id, 'notice') then
    -- One short line: a longer message would stop the user at a prompt.
    local source = status.maps and text.counted(status.maps, 'Doxygen map') .. ' loaded; ' or ''
    text.notify(source .. 'costs need a compile database; see :IncludeLens status', vim.log.levels.WARN)
  end
  statuses[client_id] = status
end

---@param client vim.lsp.Client
---@param path string A path from a server result, either absolute or relative to the root.
---@return string
function M.absolute(client, path)
  local root = vim.tbl_get(statuses, client.id, 'root') or client.root_dir
  return root and not paths.is_absolute(path) and root .. '/' .. path or path
end

--- Calls includelens/METHOD.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@param handler lsp.Handler
---@param bufnr integer? The buffer whose pending edits the server must see first; the current one by default.
---@return integer? request_id
function M.request(client, method, params, handler, bufnr)
  local body = next(params) and params or vim.empty_dict()
  ---@diagnostic disable-next-line: param-type-mismatch (Neovim's type lists only LSP's own methods)
  return select(2, client:request('includelens/' .. method, body, handler, bufnr))
end

--- Defers `action` until Normal mode, so that a slow answer does not steal the focus while the user types.
---@param action fun()
local function in_normal_mode(action)
  if vim.fn.mode(1) == 'n' and vim.fn.getcmdwintype() == '' then
    return action()
  end
  vim.api.nvim_create_autocmd({ 'ModeChanged', 'CmdwinLeave' }, {
    callback = function(event)
      vim.api.nvim_del_autocmd(event.id)
      vim.schedule(function()
        in_normal_mode(action)
      end)
    end,
  })
end

--- Sends a request that the user asked for, and shows any error.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@param on_result fun(result: any)
---@param on_end fun()? It is called first, however the request ends.
---@return fun()? cancel
function M.await(client, method, params, on_result, on_end)
  -- A command may have started this server a moment ago.
  local has_started = vim.wait(start_wait_ms, function()
    return client.initialized == true
  end, 5)
  if not has_started then
    return text.notify('the server did not start; see :checkhealth includelens', vim.log.levels.WARN)
  end
  if vim.tbl_get(statuses, client.id, 'state') == 'indexing' then
    text.notify('the answer will appear when indexing finishes')
  end
  local is_pending, is_wanted = true, true
  local function finish()
    is_pending = false
    if on_end then
      on_end()
    end
  end
  local id = M.request(client, method, params, function(err, result)
    if not is_wanted then
      return
    end
    finish()
    if err then
      return text.notify(err.message, vim.log.levels.WARN)
    end
    in_normal_mode(function()
      if is_wanted then
        on_result(result)
      end
    end)
  end)
  return id and function()
    is_wanted = false
    if is_pending then
      client:cancel_request(id)
      finish()
    end
  end
end

---@type fun()?
local abandon_question

--- Like `await`, but it cancels the earlier question.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@param on_result fun(result: any)
function M.ask(client, method, params, on_result)
  if abandon_question then
    abandon_question()
  end
  abandon_question = M.await(client, method, params, on_result)
end

return M
