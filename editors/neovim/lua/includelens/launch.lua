-- Starts a server where no C or C++ buffer would: for a command, for an open map, or with other maps.

local root = require('includelens.root')
local server = require('includelens.server')
local text = require('includelens.text')

local M = {}

---@param folder string?
---@param options vim.lsp.start.Opts
---@param init_options table?
---@return vim.lsp.Client?
local function start(folder, options, init_options)
  local config = vim.deepcopy(assert(vim.lsp.config.includelens))
  config.root_dir = type(config.root_dir) == 'string' and config.root_dir or folder
  config.init_options = init_options or config.init_options
  local id = config.root_dir and vim.lsp.start(config, options)
  local client = id and vim.lsp.get_client_by_id(id)
  if client then
    server.use(client)
  end
  return client or nil
end

--- Returns the current server, or else starts one for the project of the current folder.
---@return vim.lsp.Client?
function M.ensure()
  return server.current() or start(root.of_current_folder(), { attach = false })
end

--- Attaches a server to a buffer that holds one of Doxygen's image maps, for the hover on its areas.
---@param bufnr integer
function M.attach_to_map(bufnr)
  if not vim.lsp.is_enabled or vim.lsp.is_enabled('includelens') then
    root.choose(bufnr, function(folder)
      start(folder, { bufnr = bufnr })
    end)
  end
end

--- Restarts a server with the maps at `path`, or without a path with what it finds by itself.
---@param client vim.lsp.Client
---@param path string?
function M.load_maps(client, path)
  local maps = path and vim.fs.abspath(vim.fs.normalize(path))
  if maps and not vim.uv.fs_stat(maps) then
    return text.notify(path .. ' does not exist', vim.log.levels.WARN)
  end
  ---@type table
  local init_options = vim.deepcopy(client.config.init_options or {})
  init_options.maps = maps
  local buffers = vim.tbl_keys(client.attached_buffers)
  for _, bufnr in ipairs(buffers) do
    vim.lsp.buf_detach_client(bufnr, client.id)
  end
  client:stop()
  local restarted = start(client.root_dir, { attach = false }, init_options)
  if not restarted then
    return
  end
  for _, bufnr in ipairs(buffers) do
    vim.lsp.buf_attach_client(bufnr, restarted.id)
  end
  require('includelens.questions').ask(restarted, 'status', {})
end

return M
