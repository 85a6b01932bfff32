// The names of a session and the data they hold. Nothing here runs a getter.
(function () {
  'use strict'
  // The user is free to give these names other values.
  const { Array, ArrayBuffer, Date, Java, Map, Object, Reflect, Set } = globalThis
  const Iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()))
  const MOST_VALUES = 10000
  const PLAIN = [null, Object.prototype, Array.prototype, Set.prototype, Map.prototype, Date.prototype]
  const own = Reflect.getOwnPropertyDescriptor
  const isData = value => typeof value === 'object' && value !== null && !Java.isJavaObject(value) && value !== globalThis

  let result
  let resultRead = false
  Object.defineProperty(globalThis, '_', {
    configurable: true,
    get() {
      resultRead = true
      return result
    },
    set(value) { result = value },
  })

  function names(wanted = Object.getOwnPropertyNames(globalThis)) {
    const found = new Map()
    for (const name of wanted) {
      const property = own(globalThis, name)
      if (property !== undefined) found.set(name, property)
    }
    return found
  }

  const builtIn = names()
  const isUsers = (name, property) => property.value !== undefined && !Object.is(property.value, builtIn.get(name)?.value)

  function sizeOf(object) {
    if (Array.isArray(object) || ArrayBuffer.isView(object)) return object.length ?? 0
    return object instanceof Map || object instanceof Set ? object.size : Reflect.ownKeys(object).length
  }

  function contentsOf(object) {
    // Much quicker than going through an iterator.
    if (Array.isArray(object)) return [].concat(object)
    if (ArrayBuffer.isView(object) || object instanceof Set) return Array.from(object)
    if (object instanceof Map) return Array.from(object).flat()
    if (object instanceof Date) return [object.getTime()]
    return Reflect.ownKeys(object).flatMap(key => [key, own(object, key).value])
  }

  function refill(object, contents) {
    if (Array.isArray(object)) {
      object.length = 0
      object.push(...contents)
    } else if (ArrayBuffer.isView(object)) {
      object.set(contents)
    } else if (object instanceof Date) {
      Date.prototype.setTime.call(object, contents[0])
    } else if (object instanceof Set) {
      object.clear()
      contents.forEach(item => object.add(item))
    } else if (object instanceof Map) {
      object.clear()
      for (let i = 0; i < contents.length; i += 2) object.set(contents[i], contents[i + 1])
    } else {
      const now = Object.getOwnPropertyDescriptors(object)
      Reflect.ownKeys(object).forEach(key => Reflect.deleteProperty(object, key))
      for (let i = 0; i < contents.length; i += 2) {
        const old = now[contents[i]]
        Reflect.defineProperty(object, contents[i], old?.get || old?.set ? old : { ...variable(contents[i + 1]), enumerable: old?.enumerable ?? true })
      }
    }
  }

  const variable = value => ({ value, writable: true, enumerable: true, configurable: true })
  const same = (a, b) => a.length === b.length && a.findIndex((item, i) => !Object.is(item, b[i])) < 0

  // A proxy can refuse to be read, which must not stop every later statement.
  function attempt(read, object) {
    try {
      return read(object)
    } catch {
      return undefined
    }
  }

  function copyData(roots, shallow) {
    const copies = new Map()
    let room = MOST_VALUES
    let whole = true
    for (const object of roots) {
      if (!isData(object) || copies.has(object)) continue
      const size = attempt(sizeOf, object) ?? Infinity
      const contents = size > room ? undefined : attempt(contentsOf, object)
      if (contents === undefined) {
        whole = false
        continue
      }
      room -= size
      copies.set(object, contents)
      if (!shallow) roots.push(...contents)
    }
    return { copies, whole }
  }

  function restoreName(name, property) {
    if (property !== undefined && Reflect.defineProperty(globalThis, name, property)) return
    // A function declaration cannot be deleted.
    if (property !== undefined || !Reflect.deleteProperty(globalThis, name)) globalThis[name] = property?.value
  }

  // Anything else, such as an iterator or a bound function, may lead to data that its properties do not show.
  const isPlain = value => isData(value) ? PLAIN.includes(attempt(Object.getPrototypeOf, value)) : Object(value) !== value
  const usersValues = found => [...found].filter(entry => isUsers(...entry)).map(([, property]) => property.value)

  function watchAll() {
    const before = names()
    return { before, ...copyData([before.get('vars')?.value, ...usersValues(before), result]) }
  }

  // Null if the statement may reach more than these words name. Watching all for each of many statements is quadratic.
  function watchOnly(words, addedKey) {
    const before = names(words)
    const shallow = addedKey !== null
    const roots = shallow ? [property(globalThis, words[0])] : [before.get('vars')?.value, ...usersValues(before), words.includes('_') ? result : null]
    const data = copyData(roots, shallow)
    if (!roots.every(isPlain) || (shallow && !isData(roots[0]))) return null
    const item = shallow ? own(roots[0], addedKey) : undefined
    return item?.get || item?.set || typeof item?.value === 'function' ? null : { before, words, ...data }
  }

  function snapshot(declared, mentioned, addedKey) {
    const { before, words, copies, whole } = (mentioned === null ? null : watchOnly(Array.from(mentioned), addedKey)) ?? watchAll()
    const resultBefore = result
    // A name that var creates could never be deleted again.
    const fresh = Array.from(declared).filter(name => !before.has(name))
    fresh.forEach(name => Object.defineProperty(globalThis, name, variable(undefined)))
    resultRead = false

    return function compare(failed) {
      if (failed) fresh.filter(name => own(globalThis, name)?.value === undefined).forEach(name => Reflect.deleteProperty(globalThis, name))
      const after = names(words)
      const differs = name => before.has(name) !== after.has(name) || !Object.is(before.get(name).value, after.get(name).value)
      const changed = [...new Set([...before.keys(), ...after.keys()])].filter(differs)
      return changes(changed.map(name => [name, before.get(name)]), [...copies].filter(([object, contents]) => !same(contents, attempt(contentsOf, object) ?? [])), resultBefore, whole)
    }
  }

  // Apart from snapshot, so that a long session keeps only what each statement changed.
  function changes(oldNames, oldData, oldResult, whole) {
    return {
      names: [...oldNames.map(([name]) => name), ...Object.is(result, oldResult) ? [] : ['_']],
      data: oldData.length > 0,
      whole,
      resultRead,
      undo() {
        oldNames.forEach(entry => restoreName(...entry))
        oldData.forEach(entry => refill(...entry))
        result = oldResult
      },
    }
  }

  function property(object, key) {
    if (object === globalThis && key === '_') return result
    return (isData(object) || object === globalThis) ? own(object, key)?.value : undefined
  }

  function keys(value) {
    const found = new Set()
    if (value === null || value === undefined || Java.isJavaObject(value)) return []
    const indexed = typeof value === 'string' || Array.isArray(value)
    for (let object = indexed ? Object.getPrototypeOf(value) : Object(value); object !== null && object !== Object.prototype && object !== Function.prototype; object = Object.getPrototypeOf(object)) {
      Object.getOwnPropertyNames(object).forEach(key => found.add(key))
    }
    found.delete('constructor')
    return [...found]
  }

  return {
    snapshot,
    keys,
    property,
    global: name => property(globalThis, name),
    isBuiltIn: name => builtIn.has(name) && builtIn.get(name).value === own(globalThis, name)?.value,
    isIterator(name) {
      const value = property(globalThis, name)
      return isData(value) && Iterators.isPrototypeOf(value)
    },
    userNames: () => [...names()].filter(entry => isUsers(...entry)).map(([name]) => name),
    setResult(value) { result = value },
  }
})
