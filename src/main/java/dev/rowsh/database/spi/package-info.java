/** What differs between databases: connecting, the catalog, SQL text, and how values travel. */
@NullMarked
package dev.rowsh.database.spi;

import org.jspecify.annotations.NullMarked;
