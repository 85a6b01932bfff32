/** The steps that tidy text and correct spellings, and the rules for what counts as close. */
@NullMarked
package dev.rowsh.steps.cleaning;

import org.jspecify.annotations.NullMarked;
