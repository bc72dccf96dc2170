-- Finds the includelens program.

local M = {}

--- Prefers the program on PATH, then the one in the same package or checkout as the plugin.
---@return string
function M.find()
  if vim.fn.executable('includelens') == 1 then
    return 'includelens'
  end
  local here = debug.getinfo(1, 'S').source:sub(2)
  here = vim.uv.fs_realpath(here) or here
  for layout, program in pairs({
    ['^(.*)/share/nvim/site/pack/'] = '/bin/includelens',
    ['^(.*)/editors/neovim/lua/'] = '/build/includelens',
  }) do
    local prefix = here:match(layout)
    if prefix and vim.fn.executable(prefix .. program) == 1 then
      return prefix .. program
    end
  end
  return 'includelens'
end

return M
