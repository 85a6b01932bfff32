/** What a run shares: its workspace, cancellation, progress, file locks and temporary files. */
@NullMarked
package dev.rowsh.runtime;

import org.jspecify.annotations.NullMarked;
