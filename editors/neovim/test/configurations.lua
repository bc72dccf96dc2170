-- `compileCommands` takes a list, with one database for each configuration.
local t = ...

vim.lsp.config('includelens', { init_options = { compileCommands = { '.', 'release' } } })
vim.lsp.enable('includelens')
t.open('src/main.cpp')
t.settle()
vim.cmd('IncludeLens status')
t.see('4 translation units')
