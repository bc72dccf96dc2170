-- :IncludeLens speed-up, from the ranking to undoing, and then a split from a code action.
local t = ...

local function saved(path)
  return vim.uv.fs_stat(path) and table.concat(vim.fn.readfile(path), '\n')
end

local function rank()
  vim.cmd('IncludeLens speed-up')
  t.notified('ranking the steps')
end

local said = ''
vim.lsp.handlers['window/showMessage'] = function(_, params)
  said = params.message
end

vim.lsp.enable('includelens')
t.open('src/shape.h')
t.settle()
local header, lists = saved('src/shape.h'), saved('CMakeLists.txt')

rank()
vim.cmd('IncludeLens cancel')
t.notified('cancelled')

rank()
assert(t.pick('Split src/shape.h')[1]:match('^ *≈%d+ ms  '))
t.pick('Preview')
t.notified('planning')
t.see('Unverified.*%-#include "heavy%.h".*%-%-%- /dev/null\n%+%+%+ src/shape_solid%.h')
t.equal(saved('src/shape_solid.h'), nil)

-- While nothing changes, the ranking is not asked for again. The plan cannot be applied unverified.
t.type('q<Cmd>IncludeLens speed-up<CR>')
t.pick('Compile ')
t.equal(#t.pick('Verify ('), 3)
t.notified('verifying')
t.see('Preview: Compile.*Verified')
t.type('<CR>')
t.notified('verifying')
t.notified('changed 2 files$')
t.see('Applied: Compile')
assert(saved('includelens-speed-up.cmake') and saved('CMakeLists.txt') ~= lists)
t.type('u')
t.notified('restored 2 files$')
t.equal({ saved('CMakeLists.txt'), saved('includelens-speed-up.cmake') }, { lists })

-- Edits that were planned before the user typed are not applied.
vim.cmd('IncludeLens speed-up')
t.pick('Split src/shape.h')
t.pick('Apply unverified')
t.notified('planning')
vim.fn.append('$', '// typed')
t.notified('nothing was applied')

-- What the user has typed is neither saved along with a step, nor lost by undoing one.
rank()
t.pick('Split src/shape.h')
t.pick('Apply unverified')
t.notified('planning')
t.notified('; 1 file left unsaved')
t.equal(saved('src/shape.h'), header)
t.type('qGA more<Esc><Cmd>IncludeLens undo<CR>')
t.notified('nothing was undone, as src/shape%.h has changed')
t.type('<Cmd>call setline("$", "// typed") | IncludeLens undo<CR>')
t.notified('restored %d files; 1 file left unsaved')
t.equal({ table.concat(vim.fn.getline(1, '$'), '\n'), saved('src/shape_solid.h') }, { header .. '\n// typed' })

vim.cmd('silent write')
t.wait('the action, which needs the names of the project', function()
  local line = { line = 1, character = 0 }
  local answer = t.client('includelens'):request_sync('textDocument/codeAction', {
    textDocument = vim.lsp.util.make_text_document_params(),
    range = { start = line, ['end'] = line },
    context = { diagnostics = {} },
  })
  return vim.inspect(answer.result):find('Split this header')
end)
t.action(2, 'Split this header (compile first')
t.notified('changed %d files$')
t.wait('the outcome', function()
  return said:match('Move `Solid` from src/shape%.h to src/shape_solid%.h.*Verified')
end)
