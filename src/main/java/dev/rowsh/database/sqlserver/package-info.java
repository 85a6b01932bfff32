/** SQL Server: connection strings, the catalog, its types and staged bulk loads. */
@NullMarked
package dev.rowsh.database.sqlserver;

import org.jspecify.annotations.NullMarked;
