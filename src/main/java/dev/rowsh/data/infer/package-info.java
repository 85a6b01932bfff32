/** Chooses a type for a column of text from all of its values, such that none loses anything. */
@NullMarked
package dev.rowsh.data.infer;

import org.jspecify.annotations.NullMarked;
