-- Finds the includelens program.

local paths = require('includelens.paths')

local M = {}

--- Prefers the program on PATH, then the one in the same package or checkout as the plugin.
---@return string
function M.find()
  -- Windows would also look in the current folder, which may be an untrusted project.
  local on_path = vim.fn.exepath(paths.program('includelens'))
  if on_path ~= '' and vim.fn.has('win32') == 0 then
    return 'includelens'
  elseif on_path ~= '' and paths.key(vim.fs.dirname(on_path)) ~= paths.key(vim.fn.getcwd()) then
    return on_path
  end
  local here = debug.getinfo(1, 'S').source:sub(2)
  here = paths.with_slashes(vim.uv.fs_realpath(here) or here)
  for layout, program in pairs({
    ['^(.*)/share/nvim/site/pack/'] = paths.program('/bin/includelens'),
    ['^(.*)/editors/neovim/lua/'] = paths.program('/build/includelens'),
  }) do
    local prefix = here:match(layout)
    if prefix and vim.fn.executable(prefix .. program) == 1 then
      return prefix .. program
    end
  end
  return 'includelens'
end

return M
