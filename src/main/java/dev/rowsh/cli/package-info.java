/** The command line: arguments and exit status. */
@NullMarked
package dev.rowsh.cli;

import org.jspecify.annotations.NullMarked;
