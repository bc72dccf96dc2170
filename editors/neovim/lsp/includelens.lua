-- The configuration for vim.lsp.enable('includelens'). It sets no on_attach, which would override the user's own.

---@type vim.lsp.Config
return {
  cmd = { require('includelens.program').find(), '--stdio' },
  filetypes = { 'c', 'cpp', 'cuda', 'objc', 'objcpp' },
  root_dir = function(bufnr, on_dir)
    require('includelens.root').choose(bufnr, on_dir)
  end,
  -- The plugin draws each line's figures itself: inlay hints from two servers raise errors in Neovim.
  init_options = { clientCommands = true, lineFigures = 'off', readsDocuments = true },
  commands = require('includelens.questions').lsp_commands(),
  handlers = {
    ['includelens/figuresChanged'] = function(_, _, context)
      require('includelens.figures').refresh_visible(context.client_id)
    end,
    ['includelens/readDocuments'] = function(_, params)
      return vim.tbl_map(require('includelens.documents').text_before_edit, params.documents)
    end,
    ['workspace/applyEdit'] = function(...)
      return require('includelens.history').on_apply_edit(...)
    end,
    ['includelens/statusChanged'] = function(_, status, context)
      require('includelens.server').set_status(context.client_id, status)
    end,
  },
}
