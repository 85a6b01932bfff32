// Column values in JavaScript. They come from Java as arrays or as the JSON that ValueJson writes, and go
// back in the arrays that JsColumns reads.
(function (DATE) {
  'use strict'
  // rows.js replaces the global while a row function runs.
  const { Date } = globalThis
  const MOST_DIGITS = 1000
  // What a Date cannot hold: the digits past milliseconds, and the offset.
  const exactDates = new WeakMap()
  let hasExactDates = false
  const ten = power => 10n ** BigInt(power)

  class Decimal {
    #digits
    #scale

    constructor(digits, scale) {
      this.#digits = digits
      this.#scale = scale
      Object.freeze(this)
    }

    static from(value) {
      if (value instanceof Decimal) return value
      const parts = /^([+-]?)(?=\.?\d)(\d*)\.?(\d*)(?:[eE]([+-]?\d{1,3}))?$/.exec(String(value).trim())
      if (!parts) throw new TypeError(`${JSON.stringify(String(value))} is not a decimal number`)
      const scale = parts[3].length - Number(parts[4] ?? 0)
      const digits = BigInt(parts[1] + '0' + parts[2] + parts[3])
      return scale < 0 ? new Decimal(digits * ten(-scale), 0) : new Decimal(digits, scale)
    }

    plus(value) {
      const other = Decimal.from(value)
      const scale = Math.max(this.#scale, other.#scale)
      return new Decimal(this.#digits * ten(scale - this.#scale) + other.#digits * ten(scale - other.#scale), scale)
    }

    minus(value) { return this.plus(Decimal.from(value).negated()) }

    times(value) {
      const other = Decimal.from(value)
      return new Decimal(this.#digits * other.#digits, this.#scale + other.#scale)
    }

    dividedBy(value, places) {
      if (!Number.isInteger(places) || places < 0 || places > MOST_DIGITS) {
        throw new RangeError(`give the number of decimal places to keep, from 0 to ${MOST_DIGITS}`)
      }
      const other = Decimal.from(value)
      const top = this.abs().#digits * ten(places + other.#scale)
      const bottom = other.abs().#digits * ten(this.#scale)
      const rounded = (2n * top + bottom) / (2n * bottom)
      return new Decimal((this.#digits < 0n) !== (other.#digits < 0n) ? -rounded : rounded, places)
    }

    round(places = 0) { return this.dividedBy(1, places) }

    negated() { return new Decimal(-this.#digits, this.#scale) }

    abs() { return this.#digits < 0n ? this.negated() : this }

    compare(value) { return Math.sign(Number(this.minus(value).#digits)) }

    equals(value) { return this.compare(value) === 0 }

    toFixed(places = 0) { return this.round(places).toString() }

    toNumber() { return Number(this.toString()) }

    toJSON() { return this.toString() }

    toString() {
      const text = this.abs().#digits.toString().padStart(this.#scale + 1, '0')
      const point = text.length - this.#scale
      return (this.#digits < 0n ? '-' : '') + text.slice(0, point) + (this.#scale ? '.' + text.slice(point) : '')
    }

    get [Symbol.toStringTag]() { return 'Decimal' }

    [Symbol.toPrimitive](hint) {
      if (hint === 'string') return this.toString()
      throw new TypeError(`${this} is an exact decimal, which an operator would round: use plus, minus, times, dividedBy, compare or toNumber`)
    }
  }

  function revive([tag, first, text, offsetMinutes]) {
    switch (tag) {
      case 'bigint': return BigInt(first)
      case 'decimal': return Decimal.from(first)
      case 'float': return Number(first)
      case 'bytes': return Uint8Array.from(first)
    }
    return exactDate(first, /\.\d{3}(\d*)/.exec(text)?.[1] ?? '', /(?:Z|[+-]\d\d:[\d:]+)$/.exec(text)?.[0] ?? '', offsetMinutes)
  }

  // Setting the milliseconds, by the argument at this position, also clears the digits after them.
  const SETTERS = { setTime: 0, setMilliseconds: 0, setSeconds: 1, setMinutes: 2, setHours: 3, setUTCMilliseconds: 0, setUTCSeconds: 1, setUTCMinutes: 2, setUTCHours: 3 }
  const exactPrototype = Object.create(Date.prototype, Object.fromEntries(Object.entries(SETTERS).map(([name, position]) => [name, {
    value(...parts) {
      if (parts.length > position) exactDates.get(this).digits = ''
      return Date.prototype[name].apply(this, parts)
    },
  }])))

  function exactDate(time, digits, zone, offsetMinutes) {
    const date = new Date(time)
    hasExactDates = true
    exactDates.set(date, { digits, zone })
    if (digits !== '') Object.setPrototypeOf(date, exactPrototype)
    if (offsetMinutes !== undefined) Object.defineProperty(date, 'offsetMinutes', { value: offsetMinutes })
    return date
  }

  function copyDate(date) {
    const exact = hasExactDates ? exactDates.get(date) : undefined
    return exact === undefined ? new Date(date) : exactDate(date.getTime(), exact.digits, exact.zone, date.offsetMinutes)
  }

  /** A column's values. `form` is 'plain', 'dates' (numbers are milliseconds) or 'tagged'. */
  function decode(content, form) {
    const values = typeof content === 'string' ? JSON.parse(content) : content
    if (form === 'plain') return values
    for (var i = 0, value; i < values.length; i++) {
      value = values[i]
      if (value !== null) values[i] = typeof value === 'object' ? revive(value) : form === 'dates' ? new Date(value) : value
    }
    return values
  }

  /** Stores a value in a column. An object is stored as it is now, since it may yet be changed. */
  function put(column, i, value) {
    if (value instanceof Date && !(hasExactDates && exactText(value) !== undefined)) {
      (column.times ??= [])[i] = value.getTime()
      column[i] = DATE
    } else {
      column[i] = snapshot(value)
    }
  }

  /** The text of a Date that came from a column with more than it holds. */
  function exactText(date) {
    const exact = exactDates.get(date)
    return exact && date.toJSON()?.replace('Z', exact.digits + exact.zone)
  }

  function snapshot(value) {
    if (typeof value === 'bigint' || value instanceof Decimal) return ['decimal', value.toString()]
    if (value instanceof Date) return ['moment', exactText(value)]
    if (value instanceof Uint8Array) return ['bytes', Array.from(value)]
    if (value === null || Java.isJavaObject(value) || !['object', 'function', 'symbol'].includes(typeof value)) return value
    return ['other', Array.isArray(value) ? 'an array' : value instanceof Promise ? 'a promise' : typeof value === 'object' ? 'an object' : `a ${typeof value}`]
  }

  // As JSON.stringify, which cannot write a BigInt or an exact decimal as a number.
  function json(value, isHandle = () => false) {
    if (typeof value === 'bigint' || value instanceof Decimal) return String(value)
    if (typeof value !== 'object' || value === null || value instanceof Date) return JSON.stringify(value) ?? 'null'
    if (Java.isJavaObject(value)) return JSON.stringify(String(value))
    if (Symbol.iterator in value) return `[${Array.from(value, item => json(item, isHandle))}]`
    if (isHandle(value)) return JSON.stringify(String(value))
    return `{${Object.keys(value).filter(name => value[name] !== undefined).map(name => `${JSON.stringify(name)}:${json(value[name], isHandle)}`)}}`
  }

  return {
    json,
    Decimal,
    copyDate,
    decode,
    hasExactDates: () => hasExactDates,
    put,
    decimal: Decimal.from,
    fromJson: (json, form) => decode(json, form)[0],
    columnOf(value) {
      const column = []
      put(column, 0, value)
      return column
    },
  }
})
