-- :IncludeLens measure, after which the figures have seconds.
local t = ...

vim.lsp.enable('includelens')
t.open('src/shape.h')
t.see('"heavy.h" +▲ unused%? saves 40%.0 kB')
vim.cmd('IncludeLens measure')
t.notified('measuring compile times')
t.notified('timed %d units?; %d+%% of the code')
t.see('"heavy.h" +▲ unused%? saves ≈%d+ ms')
vim.cmd('IncludeLens top')
t.see('40%.0 kB %(≈%d+ ms%)')
