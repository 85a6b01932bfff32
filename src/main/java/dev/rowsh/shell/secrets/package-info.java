/** Keeps typed passwords out of scripts, history and messages. */
@NullMarked
package dev.rowsh.shell.secrets;

import org.jspecify.annotations.NullMarked;
