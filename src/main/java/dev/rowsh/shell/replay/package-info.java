/** The log of what a session ran, and the script that is written from it. */
@NullMarked
package dev.rowsh.shell.replay;

import org.jspecify.annotations.NullMarked;
