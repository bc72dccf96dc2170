;;; includelens-lsp-mode.el --- includelens beside clangd  -*- lexical-binding: t -*-

(with-eval-after-load 'lsp-mode
  (lsp-register-client
   (make-lsp-client
    :server-id 'includelens
    :new-connection (lsp-stdio-connection '("includelens" "--stdio"))
    :major-modes '(c-mode c++-mode c-ts-mode c++-ts-mode objc-mode)
    :add-on? t
    ;; lsp-mode warns at each notification that LSP does not define.
    :initialization-options '(:ownNotifications :json-false))))
