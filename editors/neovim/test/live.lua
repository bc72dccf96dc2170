-- Figures follow changes on disk, are highlighted when stale or worth acting on, and disappear when their server stops.
local t = ...

vim.lsp.enable('includelens')
local client = t.open('src/main.cpp')
t.see('"shape.h" +20%.0 kB')
vim.fn.writefile({ ('int i;'):rep(6000) }, 'src/heavy.h')
t.see('"shape.h" +30%.0 kB\n')

-- This small project is stale too briefly to observe, so the test marks the server's replies as stale.
local request = client.request
function client:request(method, params, handler, bufnr)
  return request(self, method, params, function(err, result, context)
    if method == 'includelens/document' then
      result.stale = true
    end
    handler(err, result, context)
  end, bufnr)
end
local function figures_are(highlight)
  t.wait(highlight, function()
    local namespace = vim.api.nvim_get_namespaces()['includelens.figures']
    return vim.inspect(vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })):find(highlight)
  end)
end
t.type('Goint a;<Esc>')
figures_are('IncludeLensStale')
client.request = nil
t.type('dd')
figures_are('IncludeLensFigure')

t.type('Go#include "extra.h"<Esc>')
t.see('"extra.h" +▲ unused%? saves 12%.0 kB\n')
figures_are('IncludeLensActionable')

vim.cmd('silent edit!')
t.see('"shape.h" +30%.0 kB')
client:stop()
t.see_no('kB')
