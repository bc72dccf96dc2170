;;; includelens-eglot.el --- includelens in place of clangd  -*- lexical-binding: t -*-

(defun includelens-load-for-edit (document)
  "Visit DOCUMENT as an edit would, and return its text."
  (with-current-buffer (find-file-noselect (eglot--uri-to-path (plist-get document :uri)))
    ;; Saving the edit must not add a newline to the last line.
    (setq-local require-final-newline nil)
    (save-restriction (widen) (buffer-substring-no-properties (point-min) (point-max)))))

(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs
               '((c-mode c++-mode c-ts-mode c++-ts-mode objc-mode)
                 "includelens" "--stdio"
                 :initializationOptions (:ownNotifications :json-false :readsDocuments t)))
  (cl-defmethod eglot-handle-request (_server (_method (eql includelens/readDocuments)) &key documents)
    (vconcat (mapcar #'includelens-load-for-edit documents))))
