-- Neovim for Windows cannot run here, so this one only says that it is on Windows.
local t = ...

local paths = require('includelens.paths')
local server = require('includelens.server')
t.equal(paths.is_absolute('C:/app/a.h'), false)
t.equal(paths.contains('/app', '/App/a.h'), false)

local has = vim.fn.has
vim.fn.has = function(feature)
  return feature == 'win32' and 1 or has(feature)
end
t.equal(vim.tbl_map(paths.is_absolute, { 'c:\\app', 'C:/app', '\\\\host\\share', 'src\\a.h', 'fugitive://a' }), {
  true,
  true,
  true,
  false,
  false,
})
t.equal(paths.contains('C:/App', 'c:\\app\\src\\a.h'), true)
t.equal(paths.contains('C:/App', 'c:\\apple\\a.h'), false)
t.equal(paths.program('includelens'), 'includelens.exe')
local client = { id = 0, root_dir = 'C:/App' }
t.equal(server.absolute(client, 'D:/sdk/windows.h'), 'D:/sdk/windows.h')
t.equal(server.absolute(client, 'src/a.h'), 'C:/App/src/a.h')
