/** What a package's tasks refer to: variables, parameters, expressions and connection managers. */
@NullMarked
package dev.rowsh.dtsx.scope;

import org.jspecify.annotations.NullMarked;
