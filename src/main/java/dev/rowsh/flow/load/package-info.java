/** Loading a flow into a destination, all or nothing. */
@NullMarked
package dev.rowsh.flow.load;

import org.jspecify.annotations.NullMarked;
