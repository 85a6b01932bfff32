// Four derived columns, and what can become of a bad row.
const db = connect(param('Connection', 'samples/demo.db'))
const target = db.table('dbo.CustomerDetails')
if (!target.exists()) {
  db.exec(`CREATE TABLE CustomerDetails (
    CustomerKey int, CustomerName nvarchar(255), Gender nvarchar(255), MaritalStatus nvarchar(255),
    YearlyIncome numeric(8,2), Country nvarchar(255), State nvarchar(255), CustomerName_Len int,
    CustomerName_UpperCase nvarchar(255), Gender_1 nvarchar(6), Country_1 nvarchar(255))`)
}

const customers = excel(param('Workbook', 'samples/data/customers.xlsx'), 'Sheet1$')
  .derive({
    CustomerName_Len: 'LEN(CustomerName)',
    CustomerName_UpperCase: 'UPPER(CustomerName)',
    Gender_1: 'Gender == "M" ? "Male" : "Female"',
    Country_1: 'Country',
  })

// SSIS's three choices for a row that does not fit. Try --set OnError=redirect.
const badRows = {
  fail: {},
  ignore: { onError: 'ignore' },
  redirect: { rejects: csv(param('Rejects', 'samples/rejects.csv')) },
}[param('OnError', 'fail')]
if (!badRows) throw new Error('OnError must be fail, ignore or redirect')

// An upsert makes a second run harmless.
customers.into(target, { mode: 'upsert', key: 'CustomerKey', ...badRows })

target.preview()
