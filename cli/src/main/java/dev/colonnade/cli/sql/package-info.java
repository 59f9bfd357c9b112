/// SQL, parsed by JSqlParser and turned into calls of the public table API. [dev.colonnade.cli.sql.Sql] is the way in.
@NullMarked
package dev.colonnade.cli.sql;

import org.jspecify.annotations.NullMarked;
