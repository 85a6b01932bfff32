/** Translates the control flow: tasks, containers and precedence constraints. */
@NullMarked
package dev.rowsh.dtsx.control;

import org.jspecify.annotations.NullMarked;
