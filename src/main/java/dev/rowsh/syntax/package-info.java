/** Lexers for SQL and JavaScript, edits by token, and what a password looks like. */
@NullMarked
package dev.rowsh.syntax;

import org.jspecify.annotations.NullMarked;
