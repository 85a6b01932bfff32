/** Translates a data flow, component by component. */
@NullMarked
package dev.rowsh.dtsx.dataflow;

import org.jspecify.annotations.NullMarked;
