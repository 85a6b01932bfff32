/**
 * What the file connectors share: paths and globs, options, and files as sources and destinations.
 */
@NullMarked
package dev.rowsh.files;

import org.jspecify.annotations.NullMarked;
