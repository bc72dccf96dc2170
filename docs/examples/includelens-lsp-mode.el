;;; includelens-lsp-mode.el --- includelens beside clangd  -*- lexical-binding: t -*-

(defun includelens-load-for-edit (document)
  "Visit DOCUMENT as an edit would, and return its text."
  (with-current-buffer (find-file-noselect (lsp--uri-to-path (lsp-get document :uri)))
    ;; Saving the edit must not add a newline to the last line.
    (setq-local require-final-newline nil)
    (save-restriction (widen) (buffer-substring-no-properties (point-min) (point-max)))))

(with-eval-after-load 'lsp-mode
  (lsp-register-client
   (make-lsp-client
    :server-id 'includelens
    :new-connection (lsp-stdio-connection '("includelens" "--stdio"))
    :major-modes '(c-mode c++-mode c-ts-mode c++-ts-mode objc-mode)
    :add-on? t
    :request-handlers (ht ("includelens/readDocuments"
                           (lambda (_workspace params)
                             (vconcat (mapcar #'includelens-load-for-edit (lsp-get params :documents))))))
    ;; lsp-mode warns at each notification that LSP does not define.
    :initialization-options '(:ownNotifications :json-false :readsDocuments t))))
