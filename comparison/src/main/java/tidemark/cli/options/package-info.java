/** The options that several commands share. */
@NullMarked
package tidemark.cli.options;

import org.jspecify.annotations.NullMarked;
