/** What makes a text untidy, a stand-in for NULL, or a misspelling of another. */
@NullMarked
package dev.rowsh.flow.cleanup.text;

import org.jspecify.annotations.NullMarked;
