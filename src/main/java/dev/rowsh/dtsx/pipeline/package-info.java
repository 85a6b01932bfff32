/** Translates a data flow, component by component. */
@NullMarked
package dev.rowsh.dtsx.pipeline;

import org.jspecify.annotations.NullMarked;
