/** The log of what a session ran, and the script that is written from it. */
@NullMarked
package dev.rowsh.shell.script;

import org.jspecify.annotations.NullMarked;
