/** What an interactive session needs to know about the JavaScript that it runs. */
@NullMarked
package dev.rowsh.js.session;

import org.jspecify.annotations.NullMarked;
