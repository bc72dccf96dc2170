;;; includelens-eglot.el --- includelens in place of clangd  -*- lexical-binding: t -*-

(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs
               '((c-mode c++-mode c-ts-mode c++-ts-mode objc-mode)
                 "includelens" "--stdio"
                 :initializationOptions (:ownNotifications :json-false))))
