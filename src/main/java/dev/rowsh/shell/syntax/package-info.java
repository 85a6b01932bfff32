/** The shape of typed JavaScript, read from its tokens so that unfinished input has one too. */
@NullMarked
package dev.rowsh.shell.syntax;

import org.jspecify.annotations.NullMarked;
