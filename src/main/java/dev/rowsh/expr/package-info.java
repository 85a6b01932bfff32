/** The SSIS expression language: checked against a scope, then evaluated a batch at a time. */
@NullMarked
package dev.rowsh.expr;

import org.jspecify.annotations.NullMarked;
