-- The server alone, configured as docs/guides/editors.md shows.
local t = ...

vim.lsp.config('includelens', {
  cmd = { 'includelens', '--stdio' },
  filetypes = { 'c', 'cpp' },
  root_markers = { '.includelens.toml', 'compile_commands.json', '.git' },
  workspace_required = true,
})
vim.lsp.enable('includelens')
t.enable_clangd()
t.open('src/main.cpp')
t.equal(vim.fn.exists(':IncludeLens'), 0)
t.wait_for_clangd()
t.settle()

local hover = t.hover(1)
assert(hover:match('# includelens.*heavy%.h') and hover:match('# clangd.*provides'), hover)

t.show_lenses()
t.see('pulls 2 files, 20%.0 kB')

t.action(1, 'Who pulls this in?')
t.wait('the answer', function()
  return vim.fn.expand('%:t') == 'who-shape.h.txt'
end)
t.see('src/main%.cpp:1\n.*src/other%.cpp:1')
