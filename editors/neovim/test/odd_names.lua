-- Special characters in file names are never interpreted in the tree, the quickfix list and completion.
local t = ...

vim.lsp.enable('includelens')
t.open('src/small.h')
t.settle()
for row, name in ipairs(vim.json.decode(vim.env.ODD_NAMES)) do
  t.open('src/small.h')
  vim.cmd('IncludeLens who')
  t.see('Who pulls in src/small.h')
  t.equal(t.quickfix()[row], name .. ':1')
  t.equal(vim.fn.getline(row + 2):match('%c'), nil)
  t.type(row + 2 .. 'G<CR>')
  t.equal(t.place(), name .. ':1')
end

local completed = vim.fn.getcompletion('IncludeLens cost touch', 'cmdline')
t.equal(completed, { 'b\\ `touch\\ ran`\\ |\\ é.cpp' })
vim.cmd('IncludeLens cost ' .. completed[1])
t.see('What the includes of b `touch ran` | é.cpp cost')
t.equal(vim.fn.getcompletion('IncludeLens cost break', 'cmdline'), {})
t.equal(vim.fn.filereadable('ran'), 0)
