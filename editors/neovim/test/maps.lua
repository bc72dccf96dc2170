-- What Doxygen's maps leave unknown is shown as unknown.
local t = ...

vim.lsp.config('includelens', { init_options = { maps = { vim.env.MAPS } } })
vim.lsp.enable('includelens')
t.open('src/main.cpp')
t.settle()
t.notifications = {}

vim.cmd('IncludeLens who Types.hpp')
t.see('there may be more')
t.type('zR')
t.see("By an unknown route.*FillLayer%.hpp +from Doxygen's maps +may be a direct include")
vim.fn.search('FillLayer')
t.type('<CR>')
t.notified('FillLayer.hpp does not exist on disk')
vim.cmd('IncludeLens why Types.hpp')
t.see('Why FillLayer.hpp sees Types.hpp\nby an unknown route')
