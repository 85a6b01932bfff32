/**
 * What every file destination shares: a load that is written beside its target and renamed into
 * place.
 */
@NullMarked
package dev.rowsh.files.write;

import org.jspecify.annotations.NullMarked;
