// Runs a user's function over a batch of rows, so that Java is entered once a batch, not once a cell.
// The engine interprets, and every call, scope and computed key costs as much as a user's statement.
// So the loop is written out for the step's own columns; their names enter it only as JSON literals.
(function (values, UNCHANGED, DELETED, findColumn, noSuchColumn, isNearColumn, lostResult) {
  'use strict'
  const { Decimal, copyDate, decode, hasExactDates, json, put } = values
  const { Date, RegExp } = globalThis
  const MOST_ITEMS_TYPED = 10000
  const literal = name => name === '__proto__' ? '["__proto__"]' : JSON.stringify(name)
  const isObject = value => typeof value === 'object' && value !== null
  const isNested = value => isObject(value) && !Java.isJavaObject(value) && (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype)
  const sourceOf = fn => Java.isJavaObject(fn) ? '' : Function.prototype.toString.call(fn)
  const tagOf = value => Object.prototype.toString.call(value)

  // Only names that a row lacks reach its prototype, so the check costs other columns nothing.
  function guardFor(given, kind = 'column') {
    // Asking Java costs more than the rest of a row, so each spelling is looked up once.
    const columns = [...given]
    const spellings = new Map()
    function columnToSet(key) {
      const name = findColumn(columns, key) ?? key
      if (!columns.includes(name)) columns.push(name)
      spellings.set(key, name)
      return name
    }
    return new Proxy({}, {
      get(base, key, row) {
        if (typeof key === 'symbol' || key in base || key === 'then' || key === 'toJSON') return base[key]
        const known = spellings.get(key)
        if (known !== undefined && Object.hasOwn(row, known)) return row[known]
        const names = Object.keys(row)
        const name = findColumn(names, key) ?? noSuchColumn(names, key, kind)
        spellings.set(key, name)
        return row[name]
      },
      set(base, key, value, row) {
        let name = typeof key === 'symbol' ? key : spellings.get(key) ?? columnToSet(key)
        // A column that this row has lost does not take the name: deleting and setting renames it.
        if (name !== key && !Object.hasOwn(row, name)) name = findColumn(Object.keys(row), key) ?? key
        return Reflect.defineProperty(row, name, { value, writable: true, enumerable: true, configurable: true })
      },
    })
  }

  const NULL_DATE = 'new Date was given NULL, which it would take for 1970'
  let refusesNull = false

  // Stands in for Date while a row function runs, since new Date(null) is 1 January 1970, and
  // new Date(date) would lose what a Date cannot hold.
  function GuardedDate(first, second, third) {
    if (new.target === undefined) return Date()
    if (refusesNull && (first === null || second === null || third === null)) throw new Error(NULL_DATE)
    if (new.target !== GuardedDate) return Reflect.construct(Date, arguments, new.target)
    if (arguments.length === 1) return typeof first === 'object' ? copyDate(first) : new Date(first)
    return arguments.length === 3 ? new Date(first, second, third) : new Date(...arguments)
  }
  Object.defineProperties(Object.setPrototypeOf(GuardedDate, Date), { prototype: { value: Date.prototype }, name: { value: 'Date' } })

  function guardingDates(run, refuses) {
    // A script may have a Date of its own.
    const outer = globalThis.Date
    if (outer !== Date && outer !== GuardedDate) return run()
    const refused = refusesNull
    globalThis.Date = Date.prototype.constructor = GuardedDate
    refusesNull = refuses
    try {
      return run()
    } finally {
      globalThis.Date = Date.prototype.constructor = outer
      refusesNull = refused
    }
  }

  // A delete never reaches a prototype, so a function that has one is given its row behind a proxy.
  function checkingDeletes(fn, checkedNames) {
    if (checkedNames === undefined) return fn
    const checked = new Set(checkedNames)
    const handler = {
      deleteProperty(row, key) {
        if (typeof key === 'symbol' || Object.hasOwn(row, key)) return delete row[key]
        const names = Object.keys(row)
        const isMisspelt = () => checked.has(key) && isNearColumn(names, key)
        return delete row[findColumn(names, key) ?? (isMisspelt() ? noSuchColumn(names, key) : key)]
      },
    }
    return (row, index) => fn(new Proxy(row, handler), index)
  }

  // A mistake in the script would fail every row alike, so it stops the step instead.
  function describeThrown(error) {
    if (error instanceof ReferenceError) throw error
    if (!isObject(error)) return String(error)
    if (Java.isJavaObject(error)) return error.toString()
    if (!(error instanceof Error)) return JSON.stringify(error)
    if (error.kind === 'compile' || error.message.startsWith('Access to host class')) throw error
    return error.name === 'Error' ? error.message : String(error)
  }

  // Writing a copier costs as much as this many rows, and some objects never have the same keys twice.
  const ROWS_BEFORE_COPIER = 100
  const MOST_COPIERS = 100
  const copiers = new Map()

  /** Makes, for some columns, a function that stores an object in them if it has just these keys. */
  function copierOf(signature, names) {
    if (copiers.size === MOST_COPIERS) copiers.clear()
    if (!copiers.has(signature)) {
      const keys = names.map(name => JSON.stringify(name))
      copiers.set(signature, new Function('put', 'targets', `'use strict'
        var [${keys.map((_, k) => `t${k}`)}] = targets;
        return (object, names, i) => {
          if (names.length !== ${keys.length} ${keys.map((key, k) => `|| names[${k}] !== ${key}`).join(' ')}) return false;
          var v;
          ${keys.map((key, k) => `v = object[${key}]; ${store(`t${k}`)}`).join('\n')}
          return true;
        }`))
    }
    return copiers.get(signature)
  }

  const putNested = (column, i, value) => put(column, i, isNested(value) ? json(value) : value)

  /** Gathers objects as columns. */
  class Table {
    columns = new Map()
    size = 0
    signature = null
    targets = []
    repeats = 0
    copy = null

    /** With `nests`, an array or a plain object becomes its JSON text. */
    constructor(nests) {
      this.put = nests ? putNested : put
    }

    add(object) {
      var names = isObject(object) && !Array.isArray(object) ? Object.keys(object) : null
      // A Map or a promise has no keys, and would pass for a row of NULLs.
      if (names === null || (names.length === 0 && tagOf(object) !== '[object Object]')) {
        throw new TypeError(`each row must be an object, such as {Name: 'a'}, not ${Array.isArray(object) ? 'an array' : String(object)}`)
      }
      // Rows mostly have the keys of the row before.
      if (this.copy === null || !this.copy(object, names, this.size)) this.addByKeys(object, names)
      this.size++
    }

    addByKeys(object, names) {
      var signature = JSON.stringify(names)
      if (signature !== this.signature) {
        this.signature = signature
        this.targets = names.map(name => this.column(name))
        this.repeats = 0
      } else if (++this.repeats === (copiers.has(signature) ? 1 : ROWS_BEFORE_COPIER)) {
        this.copy = copierOf(signature, names)(this.put, this.targets)
      }
      var values = Object.values(object), targets = this.targets, size = this.size
      for (var k = 0, value; k < values.length; k++) {
        value = values[k]
        if (typeof value === 'string' || typeof value === 'number') targets[k][size] = value
        else this.put(targets[k], size, value)
      }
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

  const report = (size, columns, thrown, parents = []) => ({ size, columns: [...columns], thrown, parents })
  const filled = (size, value) => new Array(size).fill(value)
  const store = column => `if (typeof v === 'string' || typeof v === 'number' || v === null) ${column}[i] = v; else put(${column}, i, v);`

  /**
   * Prepares to make rows of the columns `givenNames`, spelt as `givenKeys`. `facts` has what is known of the function:
   * - added, written: the new names and all the names that it assigns; absent if it needs the whole row
   * - deletes: the deleted names to check for misspelling; absent if it deletes nothing
   * - losesText: whether returning text is a mistake
   * - storesResult: whether what it returns is only the value of an assignment
   * - guardsDates: whether new Date(null) fails the row
   * - copiesDates: whether it may call new Date(date)
   */
  function plan(givenNames, givenKeys, facts) {
    const given = Array.from(givenNames)
    const keys = Array.from(givenKeys)
    const isWhole = facts.added === undefined
    const added = isWhole ? [] : Array.from(facts.added)
    const written = new Set(isWhole ? keys : facts.written)
    const makeRow = `{${[
      ...isWhole ? ['__proto__: guard'] : [],
      ...keys.map((key, k) => `${literal(key)}: c${k}[i]`),
      ...added.map(name => `${literal(name)}: null`),
    ]}}`
    const guard = isWhole ? guardFor(given) : null
    const loops = new Map()
    let hasNull

    /**
     * Runs `body` for each row, where `locals` and the columns c0, c1... are in scope; returns what was thrown.
     * If `locals` has another function as `checked`, that is `fn` for a row with a watched NULL.
     */
    function loop(columns, size, locals, work) {
      const body = locals.checked === locals.fn ? work : `fn = ${hasNull} ? checked : scope.fn; ${work}`
      const scope = { guard, put, describeThrown, size, ...locals, ...Object.fromEntries(columns.map((column, k) => [`c${k}`, column])) }
      if (!loops.has(body)) {
        loops.set(body, new Function('scope', `'use strict'
          var {${Object.keys(scope)}} = scope, thrown = [], i = 0, row, v;
          for (;;) {
            try {
              for (; i < size; i++) { row = ${makeRow}; ${body} }
              return thrown;
            } catch (error) {
              thrown.push([i++, describeThrown(error)]);
              if (scope.stopsAtFirst) return thrown;
            }
          }`))
      }
      const run = () => loops.get(body)(scope)
      return facts.guardsDates || (facts.copiesDates && hasExactDates()) ? guardingDates(run, facts.guardsDates) : run()
    }

    const load = (contents, forms) => given.map((_, k) => decode(contents[k], forms[k]))

    function withDeletes(plain, checked) {
      const fn = checkingDeletes(plain, facts.deletes)
      return { fn, checked: checked === plain ? fn : checkingDeletes(checked, facts.deletes) }
    }

    return {
      watch(places) { hasNull = Array.from(places, k => `c${k}[i] === null`).join(' || ') },

      objects(contents, forms, size) {
        const objects = []
        loop(load(contents, forms), size, { objects }, 'objects[i] = row')
        return objects
      },

      /** What `fn` returns for each row. `indexes` has the rows' places in their flow. */
      results(contents, forms, size, fn, indexes, checked) {
        const out = []
        const body = `v = fn(row, indexes[i]); ${store('out')}`
        return report(size, [['', out]], loop(load(contents, forms), size, { fn, checked, out, indexes }, body))
      },

      /** Whether `fn` is true for each row. */
      conditions(contents, forms, size, fn, indexes, checked) {
        const out = []
        const body = `v = fn(row, indexes[i]); if (typeof v === 'object') refusePromise(v); out[i] = !!v`
        return report(size, [['', out]], loop(load(contents, forms), size, { fn, checked, out, refusePromise, indexes }, body))
      },

      /** What `fn` assigns to each row. */
      changes(contents, forms, size, fn, indexes, checked) {
        const before = load(contents, forms)
        const changed = new Map(added.map(name => [name, []]))
        const changesTo = name => changed.get(name) ?? changed.set(name, filled(size, given.includes(name) ? UNCHANGED : null)).get(name)
        const known = new Set(given)
        function addNew(row, names, count, i) {
          // New names come last, but for those that are numbers.
          var k = names.length
          while (count > 0) if (!known.has(names[--k])) count--
          for (; k < names.length; k++) if (!known.has(names[k])) put(changesTo(names[k]), i, row[names[k]])
        }
        const locals = { ...withDeletes(fn, checked), indexes, changesTo, addNew, contentOf, checkResult, lostResult, DELETED }
        let body = `v = fn(row, indexes[i]);
          ${facts.storesResult ? '' : `if (typeof v === 'object' && v !== null && v !== row) checkResult(v);`}
          ${facts.losesText ? `if (typeof v === 'string') lostResult(v);` : ''}
          var kept = ${given.length};`
        given.forEach((name, k) => {
          if (!written.has(keys[k]) && forms[k] === 'plain') return
          const key = JSON.stringify(keys[k])
          locals[`changed${k}`] = null
          // Dates and bytes can be changed in place, where comparing identities would miss it.
          if (forms[k] !== 'plain') locals[`content${k}`] = before[k].map(contentOf)
          body += `v = ${isWhole ? `${key} in row ? row[${key}] : (kept--, DELETED)` : `row[${key}]`};
            if (v !== c${k}[i]${forms[k] === 'plain' ? '' : ` || contentOf(v) !== content${k}[i]`}) {
              changed${k} ??= changesTo(${JSON.stringify(name)}); ${store(`changed${k}`)}
            }`
        })
        added.forEach((name, k) => {
          locals[`added${k}`] = changed.get(name)
          body += `v = row[${JSON.stringify(name)}]; ${store(`added${k}`)}`
        })
        if (isWhole) body += 'v = Object.keys(row); if (v.length > kept) addNew(row, v, v.length - kept, i)'
        const thrown = loop(before, size, locals, body)
        return report(size, changed, thrown)
      },

      /** The rows that `fn` returns for each row. A row that throws leaves one empty row, to fail. */
      expansions(contents, forms, size, fn, indexes, checked) {
        const table = new Table(false)
        const parents = []
        const thrown = []
        function expand(fn, row, i) {
          try {
            const result = fn(row, indexes[i])
            // An iterator costs several times what an index does.
            if (Array.isArray(result)) for (var k = 0; k < result.length; k++) table.add(result[k])
            else if (isObject(result) && Symbol.iterator in result) for (const object of result) table.add(object)
            else if (result !== null && result !== undefined) table.add(result)
          } catch (error) {
            thrown.push([parents.length, describeThrown(error)])
            table.truncate(parents.length)
            table.add({})
          }
          while (parents.length < table.size) parents.push(i)
        }
        loop(load(contents, forms), size, { ...withDeletes(fn, checked), expand }, 'expand(fn, row, i)')
        return report(table.size, table.columns, thrown, parents)
      },

      /** Calls `fn` for each row, up to the first that throws. */
      visits(contents, forms, size, fn, indexes, checked) {
        return report(size, [], loop(load(contents, forms), size, { fn, checked, indexes, stopsAtFirst: true }, 'fn(row, indexes[i])'))
      },
    }
  }

  function refuseIteration() {
    throw new TypeError('a row is not an array: take a value by name, as in const {Total} = row, or by position, as in row[0]')
  }

  function refusePromise(result) {
    if (result instanceof Promise) throw new TypeError('a row function cannot be async')
  }

  // A function without braces returns what it last touched, such as a Set or a Date, and means nothing by it.
  function checkResult(result) {
    refusePromise(result)
    if (!Java.isJavaObject(result) && Object.getPrototypeOf(result) === Object.prototype) lostResult(result)
  }

  const contentOf = value => value instanceof Date ? value.getTime() : value instanceof Uint8Array ? value.join() : value

  /** A value's JsType, as TypeInference names it. */
  function typeOf(value) {
    if (value === null || value === undefined) return 'NULL'
    if (Java.isJavaObject(value)) return 'UNKNOWN'
    if (value instanceof Date) return 'DATE'
    if (Array.isArray(value) || value instanceof Set || value instanceof Map) return 'COLLECTION'
    return { string: 'TEXT', number: 'NUMBER' }[typeof value] ?? 'UNKNOWN'
  }

  // Runs no getter, since that could have an effect.
  const valueAt = (root, path) => Array.from(path).reduce(
    (value, key) => isObject(value) && !Java.isJavaObject(value) ? Object.getOwnPropertyDescriptor(value, key)?.value : undefined, root)

  // Compiling a pattern here is slow, so a match made on vectors is repeated only if a script asks for
  // RegExp.$1 or its like. Till then RegExp.input holds a mark, which any later match replaces.
  const UNREPEATED = '\0unrepeated match'
  const lastInput = Object.getOwnPropertyDescriptor(RegExp, 'input')
  let unrepeated = null

  function repeatMatch() {
    if (lastInput.get.call(RegExp) !== UNREPEATED) return
    const pattern = new RegExp(unrepeated.source, unrepeated.ignoresCase ? 'gi' : 'g')
    pattern.lastIndex = unrepeated.start
    pattern.exec(unrepeated.text)
  }

  function matched(source, ignoresCase, text, start) {
    if (unrepeated === null) {
      const afterRepeat = access => access && function (value) { repeatMatch(); return access.call(this, value) }
      for (const name of Object.getOwnPropertyNames(RegExp)) {
        const { get, set } = Object.getOwnPropertyDescriptor(RegExp, name)
        if (get) Reflect.defineProperty(RegExp, name, { get: afterRepeat(get), set: afterRepeat(set) })
      }
    }
    unrepeated = { source, ignoresCase, text, start }
    lastInput.set.call(RegExp, UNREPEATED)
  }

  return {
    plan,
    matched,
    describeThrown,
    scopeOf: (names, read, write) => Object.create(null, Object.fromEntries(
      Array.from(names, name => [name, { get: () => read(name), set: value => write(name, [value]) }]))),
    valueAt,
    textsAt(root, path) {
      const texts = [valueAt(root, path)].flat()
      return texts.length <= MOST_ITEMS_TYPED && texts.every(text => typeof text === 'string') ? texts : []
    },
    hasDigitKeyAt(root, path) {
      const object = valueAt(root, path)
      return isObject(object) && typeOf(object) === 'UNKNOWN' && !Java.isJavaObject(object) && Object.keys(object).some(key => /^\d{1,4}[-/.]\d|^\d{8}$/.test(key))
    },
    typeAt: (root, path) => path.length > 0 && valueAt(root, path) === undefined ? 'UNKNOWN' : typeOf(valueAt(root, path)),
    itemTypeAt(root, path) {
      const array = valueAt(root, path)
      const types = new Set(Array.isArray(array) && array.length <= MOST_ITEMS_TYPED ? Array.from(array, typeOf) : [])
      return types.size === 1 ? [...types][0] : 'UNKNOWN'
    },
    // Asked each time, since a script may add methods of its own.
    propertiesOf: type => [{ TEXT: String, NUMBER: Number, BOOLEAN: Boolean, DATE: Date }[type], Object]
      .flatMap(type => Object.getOwnPropertyNames(type.prototype)).filter(name => name !== 'length').join(),
    isDecimalMethod: name => name in Decimal.prototype,
    tagOf,
    sourceOf,
    asRow(row) {
      const names = Object.keys(row)
      // The values are also there by position, but row[0] is no column of {...row}.
      for (let i = 0; Object.hasOwn(row, i); i++) Object.defineProperty(row, i, { enumerable: false })
      const nulls = { get: (base, key) => typeof key === 'symbol' || key in base || key === 'then' || key === 'toJSON' ? base[key] : null }
      const guard = names.length > 0 ? guardFor(names) : new Proxy({}, nulls)
      const get = (base, key, row) => key === Symbol.iterator ? refuseIteration : Reflect.get(base, key, row)
      return Object.setPrototypeOf(row, new Proxy(guard, { get }))
    },
    asOutputs: values => Object.setPrototypeOf(values, guardFor(Object.keys(values), 'output parameter')),
    append(array, more) { for (const item of more) array.push(item) },
    iteratorOf: source => (typeof source === 'function' ? source() : source)[Symbol.iterator](),
    isIterable: source => typeof source === 'function' || (isObject(source) && Symbol.iterator in source),

    take(iterator, most) {
      const table = new Table(true)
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
