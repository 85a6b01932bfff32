// Runs a user's function over a batch of rows, so that Java is entered once a batch, not once a cell.
(function (values, findColumn, noSuchColumn) {
  'use strict'
  const { decode, encode } = values
  const UNCHANGED = []
  const DELETED = ['deleted']
  const literal = name => name === '__proto__' ? '["__proto__"]' : JSON.stringify(name)
  const isObject = value => typeof value === 'object' && value !== null

  // Only names that a row lacks reach its prototype, so the check costs other columns nothing.
  const guard = new Proxy({}, {
    get(base, key, row) {
      if (typeof key === 'symbol' || key in base || key === 'then' || key === 'toJSON') return base[key]
      const names = Object.keys(row)
      return row[findColumn(names, key) ?? noSuchColumn(names, key)]
    },
    set(base, key, value, row) {
      const name = typeof key === 'symbol' ? key : findColumn(Object.keys(row), key) ?? key
      return Reflect.defineProperty(row, name, { value, writable: true, enumerable: true, configurable: true })
    },
  })

  // A mistake in the script would fail every row alike, so it stops the step instead.
  function describeThrown(error) {
    if (error instanceof ReferenceError) throw error
    if (!isObject(error)) return String(error)
    if (Java.isJavaObject(error)) return error.toString()
    if (!(error instanceof Error)) return JSON.stringify(error)
    if (error.kind === 'compile') throw error
    return error.name === 'Error' ? error.message : String(error)
  }

  /** Gathers objects as columns of encoded values. */
  class Table {
    columns = new Map()
    size = 0

    add(object) {
      if (!isObject(object) || Array.isArray(object) || object instanceof Promise) {
        throw new TypeError(`each row must be an object, such as {Name: 'a'}, not ${Array.isArray(object) ? 'an array' : String(object)}`)
      }
      for (const name of Object.keys(object)) this.column(name)[this.size] = encode(object[name])
      this.size++
    }

    column(name) {
      let column = this.columns.get(name)
      if (column === undefined) this.columns.set(name, column = [])
      return column
    }

    truncate(size) {
      this.size = size
      for (const column of this.columns.values()) column.length = Math.min(column.length, size)
    }
  }

  const report = (size, columns, thrown, parents = []) => JSON.stringify([size, thrown, parents, [...columns]])

  /**
   * Prepares to make rows of the columns `given`. `added` are further names that the function assigns,
   * or null if its source does not show which it uses.
   */
  function plan(givenNames, addedNames) {
    const given = Array.from(givenNames)
    const added = addedNames === null ? [] : Array.from(addedNames)
    const fields = [
      ...addedNames === null ? ['__proto__: guard'] : [],
      ...given.map((name, k) => `${literal(name)}: c${k}[i]`),
      ...added.map(name => `${literal(name)}: null`),
    ]
    const maker = new Function('guard', ...given.map((_, k) => `c${k}`), `return i => ({${fields}})`)
    const load = (jsons, forms) => given.map((_, k) => decode(jsons[k], forms[k]))

    return {
      objects(jsons, forms, size) {
        const makeRow = maker(guard, ...load(jsons, forms))
        return Array.from({ length: size }, (_, i) => makeRow(i))
      },

      /** What `fn` returns for each row: as a value, or with `asBoolean` as true or false. */
      results(jsons, forms, size, fn, indexes, asBoolean) {
        const makeRow = maker(guard, ...load(jsons, forms))
        const numbers = JSON.parse(indexes)
        const results = new Array(size).fill(null)
        const thrown = []
        for (let i = 0; i < size; i++) {
          try {
            const result = fn(makeRow(i), numbers[i])
            results[i] = asBoolean ? !!result : encode(result)
          } catch (error) {
            thrown.push([i, describeThrown(error)])
          }
        }
        return report(size, [['', results]], thrown)
      },

      /** What `fn` assigns to each row. */
      changes(jsons, forms, size, fn, first) {
        const before = load(jsons, forms)
        const makeRow = maker(guard, ...before)
        // Dates and bytes can be changed in place, where comparing identities would miss it.
        const contents = before.map((column, k) => forms[k] === 'plain' ? null : column.map(contentOf))
        const changed = given.map(() => null)
        const fresh = new Map(added.map(name => [name, new Array(size).fill(null)]))
        const freshColumns = [...fresh.values()]
        const known = new Set(given)
        const thrown = []
        for (let i = 0; i < size; i++) {
          const row = makeRow(i)
          try {
            const result = fn(row, first + i)
            if (result instanceof Promise) throw new TypeError('a row function cannot be async')
          } catch (error) {
            thrown.push([i, describeThrown(error)])
            continue
          }
          for (let k = 0; k < given.length; k++) {
            const deleted = addedNames === null && !Object.hasOwn(row, given[k])
            const value = deleted ? DELETED : row[given[k]]
            if (value !== before[k][i] || (contents[k] !== null && contentOf(value) !== contents[k][i])) {
              (changed[k] ??= new Array(size).fill(UNCHANGED))[i] = deleted ? DELETED : encode(value)
            }
          }
          for (let k = 0; k < added.length; k++) freshColumns[k][i] = encode(row[added[k]])
          if (addedNames !== null) continue
          for (const name of Object.keys(row)) {
            if (known.has(name)) continue
            if (!fresh.has(name)) fresh.set(name, [])
            fresh.get(name)[i] = encode(row[name])
          }
        }
        return report(size, [...given.map((name, k) => [name, changed[k]]).filter(([, column]) => column !== null), ...fresh], thrown)
      },

      /** The rows that `fn` returns for each row. A row that throws leaves one empty row, to fail. */
      expansions(jsons, forms, size, fn, first) {
        const makeRow = maker(guard, ...load(jsons, forms))
        const table = new Table()
        const parents = []
        const thrown = []
        for (let i = 0; i < size; i++) {
          try {
            const result = fn(makeRow(i), first + i)
            if (isObject(result) && Symbol.iterator in result) for (const object of result) table.add(object)
            else if (result !== null && result !== undefined) table.add(result)
          } catch (error) {
            thrown.push([parents.length, describeThrown(error)])
            table.truncate(parents.length)
            table.add({})
          }
          while (parents.length < table.size) parents.push(i)
        }
        return report(table.size, table.columns, thrown, parents)
      },

      /** Calls `fn` for each row, up to the first that throws. */
      visits(jsons, forms, size, fn, first) {
        const makeRow = maker(guard, ...load(jsons, forms))
        for (let i = 0; i < size; i++) {
          try {
            fn(makeRow(i), first + i)
          } catch (error) {
            return report(size, [], [[i, describeThrown(error)]])
          }
        }
        return report(size, [], [])
      },
    }
  }

  const contentOf = value => value instanceof Date ? value.getTime() : value instanceof Uint8Array ? value.join() : value

  return {
    plan,
    sourceOf: fn => Java.isJavaObject(fn) ? '' : Function.prototype.toString.call(fn),
    append(array, more) { for (const item of more) array.push(item) },
    iteratorOf: source => (typeof source === 'function' ? source() : source)[Symbol.iterator](),
    isIterable: source => typeof source === 'function' || (isObject(source) && Symbol.iterator in source),

    take(iterator, most) {
      const table = new Table()
      for (let next; table.size < most && !(next = iterator.next()).done;) table.add(next.value)
      return report(table.size, table.columns, [])
    },

    * iterate(nextBatch, close) {
      try {
        for (let rows; (rows = nextBatch()) !== null;) yield* rows
      } finally {
        close()
      }
    },
  }
})
