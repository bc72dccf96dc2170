;;; emacs_scenarios.el --- What test_emacs.py has Emacs do  -*- lexical-binding: t -*-

(require 'cl-lib)
(require 'json)
(package-initialize)

(defvar scenario-warnings nil)
(advice-add 'display-warning :override
            (lambda (_type text &optional level &rest _)
              (unless (eq level :debug) (push text scenario-warnings))))

(defun scenario-wait (what condition)
  "Return the first non-nil value of CONDITION, or fail after a minute, naming WHAT."
  (cl-loop repeat 1200
           thereis (funcall condition)
           do (accept-process-output nil 0.05)
           finally (error "Gave up waiting for %s" what)))

(defun scenario-report (&rest answers)
  "Print ANSWERS and the warnings so far as JSON, and leave."
  (princ (json-encode (append answers (list :warnings (vconcat scenario-warnings)))))
  (kill-emacs 0))

(defun scenario-lens-text ()
  "Return the text of the lenses that the buffer shows."
  (mapconcat (lambda (overlay)
               (concat (overlay-get overlay 'before-string) (overlay-get overlay 'after-string)))
             (overlays-in (point-min) (point-max)) ""))

(defun scenario-lsp-mode ()
  "Open a file with clangd, read the figures, edit it, and ask who pulls a header in."
  (require 'lsp-mode)
  (require 'lsp-lens)
  (setq lsp-auto-guess-root t
        lsp-enable-snippet nil
        lsp-completion-provider :none
        lsp-diagnostics-provider :none
        lsp-headerline-breadcrumb-enable nil
        lsp-clients-clangd-executable "clangd-19"
        lsp-clients-clangd-args '("--background-index=false" "-j=1"))
  (find-file "main.cpp")
  (lsp)
  (scenario-wait "both servers"
                 (lambda () (= 2 (cl-count 'initialized (lsp-workspaces) :key #'lsp--workspace-status))))
  (let ((see (lambda (text)
               (scenario-wait text (lambda ()
                                     (lsp-lens-refresh t)
                                     (accept-process-output nil 0.1)
                                     (string-search text (scenario-lens-text)))))))
    (funcall see "20.0 kB")
    (goto-char (point-min))
    (insert "/* 😀 */ #include \"extra.h\"\n")
    (funcall see "12.0 kB"))
  (forward-char 12)
  (let ((hover (lsp-request "textDocument/hover" (lsp--text-document-position-params)))
        (action (seq-find (lambda (action) (equal (lsp:code-action-title action) "Who pulls this in?"))
                          (lsp-code-actions-at-point))))
    (lsp-execute-code-action action)
    (scenario-report :hover (format "%S" hover)
                     :answer (scenario-wait "the answer" #'scenario-answer))))

(defun scenario-answer ()
  "Return the answer to a question, which comes as a file or as a message."
  (cl-loop for buffer in (buffer-list)
           for text = (with-current-buffer buffer (buffer-string))
           thereis (and (string-search "main.cpp:2" text) text)))

(defun scenario-start-eglot (file)
  "Visit FILE, and start Eglot there."
  (require 'eglot)
  (find-file file)
  (apply #'eglot (eglot--guess-contact))
  ;; Eglot asks before it edits a file that is not open.
  (advice-add 'y-or-n-p :override #'always))

(defun scenario-eglot ()
  "Open a file, edit it, and hover."
  (scenario-start-eglot "main.cpp")
  (goto-char (point-min))
  (insert "/* 😀 */ #include \"extra.h\"\n")
  (eglot--signal-textDocument/didChange)
  (jsonrpc-request (eglot-current-server) :includelens/settle (make-hash-table))
  (backward-char 3)
  (scenario-report :hover (format "%S" (jsonrpc-request (eglot-current-server) :textDocument/hover
                                                        (eglot--TextDocumentPositionParams)))))

(defun scenario-rename (uri-of request apply)
  "Ask with REQUEST for the edit of a rename, APPLY it and save.  URI-OF spells a path."
  (let ((move (list :oldUri (funcall uri-of (expand-file-name "pin.h"))
                    :newUri (funcall uri-of (expand-file-name "peg.h")))))
    (funcall apply (funcall request (list :files (vector move)))))
  (save-some-buffers t)
  (scenario-report))

(defun scenario-rename-lsp-mode ()
  "Rename a header whose includers are not open."
  (require 'lsp-mode)
  (setq lsp-auto-guess-root t
        lsp-auto-configure nil
        lsp-enabled-clients '(includelens))
  (find-file "main.cpp")
  (lsp)
  (scenario-wait "the server" (lambda () (cl-find 'initialized (lsp-workspaces) :key #'lsp--workspace-status)))
  (scenario-rename #'lsp--path-to-uri
                   (apply-partially #'lsp-request "workspace/willRenameFiles")
                   #'lsp--apply-workspace-edit))

(defun scenario-rename-eglot ()
  "Rename a header whose includers are not open."
  (scenario-start-eglot "main.cpp")
  (scenario-rename #'eglot--path-to-uri
                   (apply-partially #'jsonrpc-request (eglot-current-server) :workspace/willRenameFiles)
                   ;; Newer versions also want the command that led to the edit.
                   (lambda (edit)
                     (if (= 1 (car (func-arity #'eglot--apply-workspace-edit)))
                         (eglot--apply-workspace-edit edit)
                       (eglot--apply-workspace-edit edit 'rename-file)))))

(defun scenario-advice-eglot ()
  "Apply the advice for the second line of a header, and save."
  (scenario-start-eglot "shape.h")
  (eglot-execute-command (eglot-current-server) "includelens.applyAdvice"
                         (vector (list :file buffer-file-name :position '(:line 1 :character 0))))
  (scenario-wait "the edit" (apply-partially #'buffer-modified-p (current-buffer)))
  (save-some-buffers t)
  (scenario-report))
