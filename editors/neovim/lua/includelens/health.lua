-- :checkhealth includelens

local health = vim.health

local M = {}

local version_wait_ms = 5000

local function check_program()
  local command = vim.lsp.config.includelens.cmd
  if type(command) ~= 'table' then
    return health.info('`cmd` is a Lua function, so the program is not checked')
  end
  local path = vim.fn.exepath(command[1])
  if path == '' then
    return health.error(
      ('`%s` is not found'):format(command[1]),
      "Put it on PATH, or name it: vim.lsp.config('includelens', { cmd = { '/path/to/includelens', '--stdio' } })"
    )
  end
  local done = vim.system({ path, '--version' }, { text = true }):wait(version_wait_ms)
  if done.code == 0 then
    health.ok(('%s at `%s`'):format(vim.trim(done.stdout), path))
  else
    health.error(('`%s` does not run: %s'):format(path, vim.trim(done.stderr or '')))
  end
end

---@param client vim.lsp.Client
local function check_project(client)
  local text = require('includelens.text')
  local status = require('includelens.server').status(client)
  health.start('Project ' .. text.printable(client.root_dir or 'without a root'))
  if not status or status.state == 'indexing' then
    return health.info('Still indexing')
  end
  if status.database then
    local units = text.counted(status.units, 'translation unit')
    health.ok(('%s from `%s`'):format(units, text.printable(status.database)))
  else
    health.warn('No compile database', status.notice and text.printable(status.notice))
  end
  if status.problems > 0 then
    health.warn(text.counted(status.problems, 'problem'), ':IncludeLens status lists them')
  else
    health.ok('No problems')
  end
end

function M.check()
  health.start('Set-up')
  if vim.fn.has('nvim-0.11') == 0 then
    return health.error('Neovim 0.11 or later is needed')
  end
  check_program()
  if vim.lsp.is_enabled and not vim.lsp.is_enabled('includelens') then
    health.warn('The server is not enabled', "Add vim.lsp.enable('includelens') to init.lua")
  end
  for _, problem in ipairs(require('includelens.options').problems()) do
    health.warn(problem)
  end
  local clients = vim.lsp.get_clients({ name = 'includelens' })
  if #clients == 0 then
    health.info('No server is running. One starts when you open a C or C++ file of a project.')
  end
  for _, client in ipairs(clients) do
    check_project(client)
  end
end

return M
