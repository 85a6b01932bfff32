/** Describes each column of a flow, and proposes a step for each kind of dirt in it. */
@NullMarked
package dev.rowsh.flow.cleanup.profile;

import org.jspecify.annotations.NullMarked;
