/** Users' SQL and Java: cut into statements, compiled, and blamed for a failure. */
@NullMarked
package tidemark.usercode;

import org.jspecify.annotations.NullMarked;
