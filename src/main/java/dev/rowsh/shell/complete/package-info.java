/** What Tab offers. */
@NullMarked
package dev.rowsh.shell.complete;

import org.jspecify.annotations.NullMarked;
