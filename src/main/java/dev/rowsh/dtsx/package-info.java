/**
 * Writes an SSIS package as a script. It makes text only, and opens none of the package's files or
 * servers.
 */
@NullMarked
package dev.rowsh.dtsx;

import org.jspecify.annotations.NullMarked;
