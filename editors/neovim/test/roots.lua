-- Each file attaches to the server of the right project.
local t = ...

vim.lsp.enable('includelens')
local project = t.open('src/system.cpp')
t.equal(project.root_dir, vim.fn.getcwd())
t.settle()

local system_header = vim.fn.getcompletion('IncludeLens who /cstddef', 'cmdline')[1]
t.equal(t.open(system_header).id, project.id)
vim.fn.search('^#include')
t.see('included by 1 file')
t.equal(t.open('../library/library.h').id, project.id)
t.equal(t.open('build/generated.h').id, project.id)
t.equal(t.open('submodule/part.h').id, project.id)
t.equal(t.open('../home/notes/scratch.cpp').id, project.id)

local other = t.open('../unrelated/lone.cpp')
t.equal(other.root_dir, vim.fs.normalize(vim.fn.getcwd() .. '/../unrelated'))
t.notified('costs need a compile database')
vim.cmd('IncludeLens status')
t.see('no compile database · 0 translation units.*compile_commands%.json')
t.equal(#vim.lsp.get_clients({ name = 'includelens' }), 2)
