/** How verbs are declared, and how they read their arguments. */
@NullMarked
package dev.rowsh.js.api;

import org.jspecify.annotations.NullMarked;
